/* A table for people, before it becomes terminal text or Markdown. Its text is not yet escaped. */
#pragma once

#include "report/number-text.h"
#include "report/report.h"
#include "report/tone.h"

typedef struct
{
  DgText value;
  DgTone tone;
  /* It follows from the others, so a narrow terminal can go without it. */
  gboolean redundant;
} DgReportCell;

#define DG_MAX_REPORT_COLUMNS 16

/* Figures, and the name that they belong to. */
typedef struct
{
  const char *name;
  /* "added", "was checksum"; NULL for none. */
  char *remark;
  /* The cost or change that the table is ordered by, for a bar; 0 where there is none. */
  DgCost size;
  DgReportCell cells[DG_MAX_REPORT_COLUMNS];
  guint n_cells;
} DgReportLine;

typedef struct DgReportTable DgReportTable;

/* Adds the cells of item @id to @line, the same columns for every item. */
typedef void (*DgReportFillFunc) (DgReportTable *table, DgId id, DgReportLine *line);

/* It borrows the deltas and options. Lines are made on demand, so a long table stays small. */
struct DgReportTable
{
  const DgDeltas *deltas;
  const DgReportOptions *options;
  char *heading;
  const char *name_title;
  /* Known once a line was filled. */
  const char *titles[DG_MAX_REPORT_COLUMNS];
  GArray *ids;
  guint32 n_omitted;
  /* Whether a line so far had a figure that is marked as approximate, or as noise. */
  gboolean has_approximate;
  gboolean has_noise;

  /*< private >*/
  DgReportFillFunc fill;
  /* Names that several of the listed rows have. */
  DgStringPool *namesakes;
};

DgReportTable *dg_report_table_new_functions (const DgDeltas *deltas,
                                              const DgReportOptions *options);
DgReportTable *dg_report_table_new_function (const DgDeltas *deltas, const DgReportOptions *options,
                                             DgId row);
DgReportTable *dg_report_table_new_callers (const DgDeltas *deltas, const DgReportOptions *options,
                                            DgId row);
DgReportTable *dg_report_table_new_callees (const DgDeltas *deltas, const DgReportOptions *options,
                                            DgId row);
/* The totals of the events that both sides have. */
DgReportTable *dg_report_table_new_events (const DgDeltas *deltas, const DgReportOptions *options);
void dg_report_table_free (DgReportTable *table);

/* @line is overwritten, not cleared. */
void dg_report_table_get_line (DgReportTable *table, guint index, DgReportLine *line);
void dg_report_line_clear (DgReportLine *line);
/* What was left out, and what the marks in the lines so far mean. NULL when there is nothing. */
char *dg_report_table_describe (const DgReportTable *table);

static inline DgTextStyle
dg_report_get_style (const DgReportOptions *options)
{
  return options->exact_numbers ? DG_TEXT_EXACT : DG_TEXT_COMPACT;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgReportTable, dg_report_table_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgReportLine, dg_report_line_clear)
