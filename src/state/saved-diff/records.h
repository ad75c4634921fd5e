/* The syntax of a saved diff: a record is a keyword and integers. Text stands once, in a "text"
 * record before its first use, and is then referred to by its number. An "end" record holds a
 * checksum. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

#include "model/profile.h"

typedef struct
{
  /* Without their prefix. */
  GString *lines;
  GCancellable *cancellable;
  /*< private >*/
  GString *record;
  DgStringPool *texts;
  /* Numbers of texts, by their addresses. */
  DgId recent[64];
} DgSavedWriter;

void dg_saved_writer_init (DgSavedWriter *writer, GString *lines, GCancellable *cancellable);
void dg_saved_writer_clear (DgSavedWriter *writer);
/* Ends the record before it. FALSE once the writer is cancelled, so that long lists can stop. */
gboolean dg_saved_begin_record (DgSavedWriter *writer, const char *keyword);
void dg_saved_put_integer (DgSavedWriter *writer, gint64 value);
/* DG_NO_ID is -1. */
void dg_saved_put_id (DgSavedWriter *writer, DgId id);
/* NULL is "". */
void dg_saved_put_text (DgSavedWriter *writer, const char *text);
/* Says that @text will soon be put. */
void dg_saved_expect_text (const DgSavedWriter *writer, const char *text);
/* dg_saved_put_text() for a string of @profile. @numbers starts as a 0 for each, and spares the
 * look-ups. */
void dg_saved_put_string (DgSavedWriter *writer, const DgProfile *profile, DgId string,
                          DgId *numbers);
/* Begins a record whose first field is @text. */
void dg_saved_write_text (DgSavedWriter *writer, const char *keyword, const char *text);
/* Last in a record, as it leaves out the zeros at the end. */
void dg_saved_put_costs (DgSavedWriter *writer, const DgCost *costs, guint32 n_costs);
void dg_saved_writer_finish (DgSavedWriter *writer);
/* Gives a finished writer's @lines their prefix, and ends them with the checksum. */
void dg_saved_lines_write (const GString *lines, FILE *stream);

/* A fault sticks: from then on no record matches, and fields read as 0 or "". */
typedef struct
{
  gboolean failed;
  /* Holds all text that was read. The caller may steal it at the end. */
  DgStringPool *texts;
  /*< private >*/
  const char *start;
  const char *at;
  gboolean in_record;
} DgSavedReader;

/* Borrows @lines, whose lines all end in a newline. */
void dg_saved_reader_init (DgSavedReader *reader, const char *lines);
void dg_saved_reader_clear (DgSavedReader *reader);
/* Enters the next record if it has this keyword. */
gboolean dg_saved_take_record (DgSavedReader *reader, const char *keyword);
/* The same, where anything else is a fault. */
gboolean dg_saved_need_record (DgSavedReader *reader, const char *keyword);
gint64 dg_saved_get_integer (DgSavedReader *reader, gint64 least, gint64 most);
/* One of @n_ids. */
DgId dg_saved_get_id (DgSavedReader *reader, guint32 n_ids);
DgId dg_saved_get_optional_id (DgSavedReader *reader, guint32 n_ids);
const char *dg_saved_get_text (DgSavedReader *reader);
void dg_saved_get_costs (DgSavedReader *reader, DgCost *costs, guint32 n_costs);
/* Whether all was read without a fault, up to a checksum that agrees. */
gboolean dg_saved_reader_finish (DgSavedReader *reader);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgSavedWriter, dg_saved_writer_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgSavedReader, dg_saved_reader_clear)
