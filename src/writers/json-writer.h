/* Streams JSON that is valid whatever bytes a string holds and whatever the locale. Members of the
 * outer two levels get a line each, so that a report can be searched with grep.
 *
 * @key names a member of an object; it is NULL for the root and for an element of an array. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct DgJson
{
  FILE *stream;
  /*< private >*/
  guint depth;
  gboolean after_value;
} DgJson;

/* Opens the root object, whose first member is "format_version". */
DgJson dg_json_begin (FILE *stream, int format_version);
void dg_json_end (DgJson *json);
/* The state after @index elements of an array in the root object. */
DgJson dg_json_at_element (FILE *stream, guint32 index);

void dg_json_begin_object (DgJson *json, const char *key);
/* Writes null and returns FALSE unless it is @present. */
gboolean dg_json_begin_object_or_null (DgJson *json, const char *key, gboolean present);
void dg_json_end_object (DgJson *json);
void dg_json_begin_array (DgJson *json, const char *key);
void dg_json_end_array (DgJson *json);

void dg_json_null (DgJson *json, const char *key);
void dg_json_bool (DgJson *json, const char *key, gboolean value);
void dg_json_int (DgJson *json, const char *key, gint64 value);
/* null unless @known. */
void dg_json_int_or_null (DgJson *json, const char *key, gboolean known, gint64 value);
/* What is not finite is null. */
void dg_json_double (DgJson *json, const char *key, double value);
/* NULL is null. A byte that is not UTF-8, as in a file name, becomes U+FFFD. */
void dg_json_string (DgJson *json, const char *key, const char *value);
/* An array of strings. @values is NULL-terminated, or NULL for none. */
void dg_json_strings (DgJson *json, const char *key, char *const *values);
