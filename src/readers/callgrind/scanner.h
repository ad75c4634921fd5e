/* The fast path. Most of a profile is short lines of small self costs, often many for one source
 * line. The scanner adds those up and leaves all other lines to the parser. It needs none of the
 * parser's state but the columns, so other threads can scan ahead. */
#pragma once

#include "model/basics.h"

/* Longer text goes to the parser whole. */
#define DG_SCAN_MOST_BYTES ((gsize) 512 << 10)

typedef struct
{
  guint32 n_positions;
  /* Which of the positions are these; DG_NO_ID for none. */
  guint32 line;
  guint32 address;
  /* 0 before the "events:" line. */
  guint32 n_events;
  /* In Callgrind's own files, the line after a call or a jump is no base for relative ones. */
  gboolean keeps_base;
} DgCostColumns;

/* Up to six letters as a number, to switch on. */
#define DG_KEY6(a, b, c, d, e, f)                                                                  \
  ((a) | (b) << 8 | (c) << 16 | (guint64) (d) << 24 | (guint64) (e) << 32 | (guint64) (f) << 40)
#define DG_KEY(a, b, c) DG_KEY6 (a, b, c, 0, 0, 0)

typedef enum
{
  /* One line for the parser. */
  DG_SPAN_TEXT,
  /* One that only names something by its number: "fn=(12)". */
  DG_SPAN_REFERENCE,
  /* Cost lines, all for the source line that the span gives, absolutely or relative to the last. */
  DG_SPAN_ABSOLUTE,
  DG_SPAN_RELATIVE,
} DgSpanKind;

/* Empty lines are in no span. */
typedef struct
{
  /* Offsets of its first byte and past its last newline, and the count of lines before it. */
  guint32 start;
  guint32 end;
  guint32 lines_before;
  /* The source line; or the number after "key=(", and that DG_KEY(). */
  gint32 number;
  guint32 key;
  guint8 kind;
  /* It is the one line after a call or a jump. */
  guint8 follows_transfer;
  guint16 n_costs;
} DgScanSpan;

/* A zeroed struct is ready to be filled, and can be filled again. */
typedef struct
{
  DgScanSpan *spans;
  guint32 n_spans;
  /* The sums of all spans, one after another. */
  DgCost *costs;
  gsize n_costs;
  guint32 n_lines;
  gsize capacity;
} DgScan;

gboolean dg_cost_columns_can_be_scanned (const DgCostColumns *columns);

/* @text is whole lines, with DG_BLOCK_PADDING readable bytes after them. */
void dg_scan_fill (DgScan *scan, const char *text, gsize length, const DgCostColumns *columns);
/* The same without vector instructions, which dg_scan_fill() falls back on. */
void dg_scan_fill_portable (DgScan *scan, const char *text, gsize length,
                            const DgCostColumns *columns);
void dg_scan_clear (DgScan *scan);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgScan, dg_scan_clear)
