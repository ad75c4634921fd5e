/* What a format's reader is given: the bytes of one file, and the builder that they go into. */
#pragma once

#include "model/errors.h"
#include "model/profile-builder.h"
#include "readers/input/span.h"
#include "readers/read-options.h"

/* It owns nothing. */
typedef struct
{
  /* Unpacked, and in UTF-8 if it is text. */
  GInputStream *stream;
  const DgProfileFile *file;
  gboolean is_packed;
  /* The path, fit for a message. */
  const char *name;
  const DgReadOptions *options;
  /* It already has the file. The reader begins the parts. */
  DgProfileBuilder *builder;
  DgProfileFacts *facts;
  /* The line that warnings and errors are about; 0 for the whole file. */
  guint64 line;
  /* The line has no newline, so it may have been cut. */
  gboolean line_is_unterminated;
} DgReading;

/* Puts the file and line before the message. */
void dg_reading_warn (const DgReading *reading, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* The same where costs are lost, which marks the profile as damaged. */
void dg_reading_note_damage (const DgReading *reading, const char *message);
/* Puts the file and line before the message of @error, which is set. */
void dg_reading_locate_error (const DgReading *reading, GError **error);

/* For formats of text lines. It keeps the reading's line up to date. */
typedef gboolean (*DgLineFunc) (gpointer reader, DgSpan line, GError **error);
gboolean dg_reading_take_lines (DgReading *reading, DgLineFunc take_line, gpointer reader,
                                GError **error);

/* For formats that must be held whole. */
GByteArray *dg_reading_take_all (const DgReading *reading, GError **error);
/* The limits on what a reader holds before it can give it to the builder: bytes of the file, and
 * entries of one of its tables. */
gboolean dg_reading_check_size (gsize n_bytes, GError **error);
gboolean dg_reading_check_count (guint n_entries, GError **error);

/* These return FALSE. The refusals say that the file is malformed, or with the last, too large. */
gboolean dg_reading_fail (GError **error, DgError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
#define dg_reading_refuse(error, ...) dg_reading_fail (error, DG_ERROR_DAMAGED, __VA_ARGS__)
gboolean dg_reading_refuse_value (GError **error, const char *key);
/* For a value past DG_MAX_LINE_BYTES. */
gboolean dg_reading_refuse_length (GError **error);
gboolean dg_reading_refuse_id (GError **error, const char *list, guint index, const char *table,
                               guint32 id);
#define dg_reading_refuse_size(error, ...) dg_reading_fail (error, DG_ERROR_TOO_LARGE, __VA_ARGS__)
/* Puts the place before the message of @error, which is set. */
gboolean dg_reading_blame_byte (gsize offset, GError **error);

/* @unit is as a file would spell it, or NULL. Returns the column. */
guint32 dg_reading_add_event (const DgReading *reading, const char *name, const char *unit);

/* For text that is no piece of a line, and so may hold newlines. */
DgId dg_reading_intern_name (const DgReading *reading, DgSpan text);
/* The same as a string that lives as long as the profile. */
const char *dg_reading_keep (const DgReading *reading, DgSpan text);

static inline DgId
dg_reading_intern (const DgReading *reading, DgSpan text)
{
  return dg_profile_builder_intern (reading->builder, text.text, text.length);
}
