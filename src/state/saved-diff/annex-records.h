/* The syntax of an annex: a record is a keyword and integers. Text stands once, in a "text" record
 * before its first use, and is then referred to by its number. An "end" record holds a checksum. */
#pragma once

#include <stdio.h>

#include "model/profile.h"

typedef struct
{
  FILE *stream;
  /*< private >*/
  GString *record;
  DgStringPool *texts;
  GChecksum *checksum;
} DgAnnexWriter;

void dg_annex_writer_init (DgAnnexWriter *writer, FILE *stream);
void dg_annex_writer_clear (DgAnnexWriter *writer);
/* Ends the record before it. */
void dg_annex_begin_record (DgAnnexWriter *writer, const char *keyword);
void dg_annex_put_integer (DgAnnexWriter *writer, gint64 value);
/* DG_NO_ID is -1. */
void dg_annex_put_id (DgAnnexWriter *writer, DgId id);
/* NULL is "". */
void dg_annex_put_text (DgAnnexWriter *writer, const char *text);
/* Last in a record, as it leaves out the zeros at the end. */
void dg_annex_put_costs (DgAnnexWriter *writer, const DgCost *costs, guint32 n_costs);
void dg_annex_writer_finish (DgAnnexWriter *writer);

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
} DgAnnexReader;

/* Borrows @annex, whose lines all end in a newline. */
void dg_annex_reader_init (DgAnnexReader *reader, const char *annex);
void dg_annex_reader_clear (DgAnnexReader *reader);
/* Enters the next record if it has this keyword. */
gboolean dg_annex_take_record (DgAnnexReader *reader, const char *keyword);
/* The same, where anything else is a fault. */
gboolean dg_annex_need_record (DgAnnexReader *reader, const char *keyword);
gint64 dg_annex_get_integer (DgAnnexReader *reader, gint64 least, gint64 most);
/* One of @n_ids. */
DgId dg_annex_get_id (DgAnnexReader *reader, guint32 n_ids);
DgId dg_annex_get_optional_id (DgAnnexReader *reader, guint32 n_ids);
const char *dg_annex_get_text (DgAnnexReader *reader);
void dg_annex_get_costs (DgAnnexReader *reader, DgCost *costs, guint32 n_costs);
/* Whether all was read without a fault, up to a checksum that agrees. */
gboolean dg_annex_reader_finish (DgAnnexReader *reader);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgAnnexWriter, dg_annex_writer_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgAnnexReader, dg_annex_reader_clear)
