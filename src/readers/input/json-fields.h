/* Streams a JSON file through yajl, and hands a reader the fields that it asks for. */
#pragma once

#include "readers/reading.h"

typedef enum
{
  DG_JSON_OBJECT,
  DG_JSON_ARRAY,
  DG_JSON_TEXT,
  DG_JSON_NUMBER,
  /* A whole number from 0 to G_MAXINT32. */
  DG_JSON_INDEX,
} DgJsonKind;

/* The first of a table is the outermost object. Where the file has null, the field is absent. */
typedef struct
{
  /* An index into the table. */
  guint parent;
  DgJsonKind kind;
  /* NULL for the elements of an array. */
  const char *key;
} DgJsonField;

typedef struct
{
  DgSpan text;
  double number;
  /* The number without its fraction. */
  gint64 integer;
} DgJsonValue;

/* Called for each text and number, and at the end of each object and array. */
typedef gboolean (*DgJsonFunc) (gpointer reader, guint field, const DgJsonValue *value,
                                GError **error);

/* With @may_repeat, one outermost object can follow another. */
gboolean dg_json_fields_read (DgReading *reading, const DgJsonField *fields, guint n_fields,
                              gboolean may_repeat, DgJsonFunc take, gpointer reader,
                              GError **error);

/* Whether @head starts an object, and has @key at any depth. */
gboolean dg_json_has_key (DgSpan head, const char *key);
