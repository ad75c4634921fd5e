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

static inline DgId
dg_reading_intern (const DgReading *reading, DgSpan text)
{
  return dg_profile_builder_intern (reading->builder, text.text, text.length);
}
