/* The report on a diff, or on one profile: totals, findings and tables. Terminal text and Markdown
 * lay out the whole of it; the window, CSV and JSON show the same parts in their own ways. Its text
 * is translated and not yet escaped. */
#pragma once

#include <stdio.h>

#include "analysis/gate.h"
#include "report/findings/findings-text.h"
#include "report/table/cells.h"
#include "report/totals-text.h"

#define DG_DEFAULT_REPORT_ROWS 20U
#define DG_DEFAULT_TREE_ROWS 40U
/* Deeper levels of a tree are not indented further. */
#define DG_MAX_INDENT 100U

struct DgJson;

/* What a command has to say before the diff, such as which commit a bisection found. */
typedef struct
{
  /* For text and Markdown. The first is the heading, and the items of lists start with blanks. */
  GStrv lines;
  /* Adds members to the root of the JSON. */
  void (*write_json) (struct DgJson *json, gconstpointer data);
  gconstpointer data;
} DgPreface;

/* It borrows all that it points to. */
typedef struct
{
  /* For the tables of text, Markdown and CSV. The largest change comes first, or for one profile
   * the largest value. */
  DgQuantity sort;
  const char *search;
  /* Only for text and Markdown; the others list every row exactly. */
  guint32 max_rows;
  gboolean exact_numbers;

  /* The report is on this row instead of the findings, unless it is DG_NO_ID. */
  DgId function;
  /* A tree, of that row or of the whole run, takes the place of the table of functions. */
  DgTableKind table;
  /* Extra columns: other events, and bits numbered by DgQuantity. */
  DgEventNames column_events;
  guint places;
  /* Extra columns: bits numbered by DgAspect. */
  guint compute;
  DgWeights weights;
  /* Of DgGate, already checked. May be NULL. */
  const GPtrArray *gates;
  /* For links to the source: a URL with {path} and {line}, and the folders that stand for the
   * repository where there is no checkout. Each may be NULL. */
  const char *link;
  const char *source_folders[DG_N_SIDES];
  /* The events of a callgrind or cachegrind file; NULL for all. */
  char *const *events;
  /* It may be NULL, or zeroed. */
  const DgPreface *preface;
} DgReportOptions;

#define DG_DEFAULT_REPORT_OPTIONS                                                                  \
  ((DgReportOptions){                                                                              \
      .sort = DG_QUANTITY_SELF, .max_rows = DG_DEFAULT_REPORT_ROWS, .function = DG_NO_ID })

/* A table under a heading. Beside its columns of numbers it has one of names. */
typedef struct
{
  char *heading;
  DgTable *table;
  DgTextStyle style;
  const char *name_title;
  DgColumns columns;
  char *titles[DG_MAX_COLUMNS];
  /* What was left out, and what the marks mean. May be NULL. */
  char *footnote;
  /* Lines that say more about a lone function. May be NULL. */
  GStrv details;
} DgSection;

typedef struct
{
  /* "Instructions (Ir)"; both events where the sides differ. */
  char *event;
  /* Before, After and the change; or the total of one profile. */
  DgTotalText totals[DG_N_SIDES + 1];
  guint n_totals;
  /* On normalising, on noise and on other events. Each may be NULL. */
  char *caveats[3];
  /* NULL for one profile, and in the report on one function. */
  DgFindingsText *findings;
  DgSection sections[4];
  guint n_sections;
} DgReport;

/* With @is_brief it leaves out what is trivial beside the findings, unless asked for all rows. */
DgReport *dg_report_new (const DgDiff *diff, const DgReportOptions *options, gboolean is_brief);
void dg_report_free (DgReport *report);
/* An empty cell holds a dash. */
DgNumberCell dg_section_get_cell (const DgSection *section, guint32 line, guint column);

/* Not for a table of functions that is sorted by anything but a cost, calls or names. */
char *dg_table_dup_heading (const DgTable *table);
/* "Instructions (Ir)". */
char *dg_event_describe (const DgSharedEvent *event);

/* The report's tree, or else its table of functions with no line left out. */
DgTable *dg_report_list (const DgDeltas *deltas, const DgReportOptions *options);

/* Never NULL. */
static inline char *const *
dg_report_get_preface (const DgReportOptions *options)
{
  static char *const none[] = { NULL };
  return options->preface != NULL && options->preface->lines != NULL ? options->preface->lines
                                                                     : none;
}

static inline DgTextStyle
dg_report_get_style (const DgReportOptions *options)
{
  return options->exact_numbers ? DG_TEXT_EXACT : DG_TEXT_COMPACT;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgReport, dg_report_free)
