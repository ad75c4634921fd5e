#include "readers/callgrind/scanner.h"

#include <string.h>

#include "readers/callgrind/line-shape.h"

/* No line of 64 bytes has more. */
#define MOST_FIELDS 32
#define LEAST_EVENTS_FOR_VECTORS 4

typedef struct
{
  const char *text;
  const char *end;
  guint32 n_lines;
  /* The next free span, and the sums of the one before it while that takes more lines. */
  DgScanSpan *span;
  DgCost *costs;
  guint32 n_costs;
  gboolean is_open;
  /* The open span's source line; -1, which no absolute one equals, when that is relative. */
  gint32 source_line;
  /* The next cost line belongs to a call. */
  gboolean after_call;
} Cursor;

gboolean
dg_cost_columns_can_be_scanned (const DgCostColumns *columns)
{
  return columns->n_events > 0 && columns->n_positions <= 3 &&
         (columns->line == DG_NO_ID || columns->line == columns->n_positions - 1);
}

DG_ALWAYS_INLINE guint
first_bit (guint64 mask)
{
  return (guint) __builtin_ctzll (mask);
}

DG_ALWAYS_INLINE guint64
without_first_bit (guint64 mask)
{
  return mask & (mask - 1);
}

DG_ALWAYS_INLINE gboolean
has_nine_in_a_row (guint64 mask)
{
  guint64 runs = mask & mask >> 1;
  runs &= runs >> 2;
  runs &= runs >> 4;
  return (runs & mask >> 8) != 0;
}

DG_ALWAYS_INLINE gboolean
starts_position (char c)
{
  const guint64 set =
      (guint64) 0x3ff << '0' | (guint64) 1 << '+' | (guint64) 1 << '-' | (guint64) 1 << '*';
  return (guchar) c < 64 && (set >> (guchar) c & 1) != 0;
}

DG_ALWAYS_INLINE void
close_span (Cursor *cursor, const char *end)
{
  if (!cursor->is_open)
    return;
  cursor->span[-1].end = (guint32) (end - cursor->text);
  cursor->span[-1].n_costs = (guint16) cursor->n_costs;
  cursor->costs += cursor->n_costs;
  cursor->is_open = FALSE;
}

DG_ALWAYS_INLINE void
move_to_line (Cursor *cursor, const char *line, DgSpanKind kind, gint32 source_line)
{
  if (cursor->is_open && source_line == (kind == DG_SPAN_RELATIVE ? 0 : cursor->source_line))
    return;
  close_span (cursor, line);
  *cursor->span++ = (DgScanSpan){ .start = (guint32) (line - cursor->text),
                                  .lines_before = cursor->n_lines,
                                  .number = source_line,
                                  .kind = kind };
  cursor->source_line = kind == DG_SPAN_RELATIVE ? -1 : source_line;
  cursor->n_costs = 0;
  cursor->is_open = TRUE;
}

/* The instructions of a basic block mostly cost the same, so their lines differ only in a relative
 * address. Skips those after @next that end as @tail, and counts them. */
DG_ALWAYS_INLINE guint32
skip_repeats (const char *tail, const char **next)
{
  const gsize length = (gsize) (*next - tail);
  if (length > 16)
    return 0;
  const guint64 masks[] = { G_MAXUINT64 >> (64 - 8 * MIN (length, 8)),
                            length > 8 ? G_MAXUINT64 >> (128 - 8 * length) : 0 };
  for (guint32 n = 0;; n++)
    {
      const char *other = *next + 1 + dg_digits_count (*next + 1);
      if ((((dg_digits_load (tail) ^ dg_digits_load (other)) & masks[0]) |
           ((dg_digits_load (tail + 8) ^ dg_digits_load (other + 8)) & masks[1]) |
           (guchar) (**next ^ '+')) != 0)
        return n;
      *next = other + length;
    }
}

/* FALSE, with nothing changed, for a line that holds anything but plain numbers below 10^8.
 * @next is the start of the line after it, and may move on. Without @add_fields it looks for
 * repeats instead, which pays where the events are few. */
DG_ALWAYS_INLINE gboolean
scan_cost_line (Cursor *cursor, const char *line, const char **next, DgLineShape shape,
                const DgCostColumns *columns, DgAddFieldsFunc add_fields)
{
  const guint64 filled = ~shape.blanks & (shape.newlines ^ (shape.newlines - 1));
  guint64 starts = filled & ~(filled << 1);
  guint64 ends = ~filled & filled << 1;
  const guint32 n_costs = (guint32) __builtin_popcountll (starts) - columns->n_positions;
  if (n_costs > columns->n_events)
    return FALSE;
  const char *tail = line + first_bit (ends);
  for (guint32 i = 1; i < columns->n_positions; i++)
    {
      starts = without_first_bit (starts);
      ends = without_first_bit (ends);
    }

  const gboolean has_line = columns->line != DG_NO_ID;
  const char sign = line[first_bit (starts)];
  const guint is_relative = sign == '*' || sign == '+' || sign == '-';
  const guint end = first_bit (ends);
  const guint start = has_line ? first_bit (starts) + is_relative : end;
  const guint64 numbers = filled >> start << start;
  if ((numbers & ~shape.digits) != 0 || has_nine_in_a_row (numbers) ||
      (has_line && (start == end) != (sign == '*')))
    return FALSE;

  const gint32 distance = start < end ? (gint32) dg_digits_read (line + start, end - start) : 0;
  move_to_line (cursor, line, is_relative || !has_line ? DG_SPAN_RELATIVE : DG_SPAN_ABSOLUTE,
                sign == '-' ? -distance : distance);
  cursor->n_costs = MAX (cursor->n_costs, n_costs);
  if (add_fields != NULL)
    {
      add_fields (cursor->costs, line, without_first_bit (starts), n_costs);
      return TRUE;
    }
  const gboolean may_repeat =
      columns->address == 0 && (distance == 0 || !is_relative) && !cursor->after_call;
  const guint32 n_repeats = may_repeat ? skip_repeats (tail, next) : 0;
  cursor->n_lines += n_repeats;
  for (guint32 i = 0; i < n_costs; i++)
    {
      starts = without_first_bit (starts);
      ends = without_first_bit (ends);
      cursor->costs[i] +=
          (DgCost) (1 + n_repeats) *
          dg_digits_read (line + first_bit (starts), first_bit (ends) - first_bit (starts));
    }
  return TRUE;
}

DG_ALWAYS_INLINE gboolean
starts_jump (const char *line)
{
  return memcmp (line, "jump=", 5) == 0 || memcmp (line, "jcnd=", 5) == 0;
}

/* A jump's second line says nothing that the parser keeps, as long as it has no costs. */
DG_ALWAYS_INLINE gboolean
is_bare_position (const char *line, DgLineShape shape, const DgCostColumns *columns)
{
  const guint64 filled = ~shape.blanks & (shape.newlines ^ (shape.newlines - 1));
  return shape.newlines != 0 && starts_position (line[0]) &&
         (guint32) __builtin_popcountll (filled & ~(filled << 1)) <= columns->n_positions;
}

DG_ALWAYS_INLINE void
scan_reference (DgScanSpan *span, const char *line, const char *newline)
{
  const guint n_letters = line[2] == '=' || line[2] == '\0' ? 2 : 3;
  const char *digits = line + n_letters + strlen ("=(");
  const guint n_digits = dg_digits_count (digits);
  if (memcmp (line + n_letters, "=(", 2) != 0 || n_digits == 0 || digits[n_digits] != ')')
    return;
  span->key = DG_KEY ((guchar) line[0], (guchar) line[1], n_letters == 3 ? (guchar) line[2] : 0);
  span->number = (gint32) dg_digits_read (digits, n_digits);
  span->kind = digits + n_digits + 1 == newline ? DG_SPAN_REFERENCE : DG_SPAN_TEXT;
}

/* Returns the start of the next line. */
DG_ALWAYS_INLINE const char *
pass_to_parser (Cursor *cursor, const char *line, guint64 newlines)
{
  const char *newline =
      newlines != 0 ? line + first_bit (newlines) : memchr (line, '\n', cursor->end - line);
  close_span (cursor, line);
  if (newline > line)
    {
      *cursor->span = (DgScanSpan){ .start = (guint32) (line - cursor->text),
                                    .end = (guint32) (newline + 1 - cursor->text),
                                    .lines_before = cursor->n_lines,
                                    .kind = DG_SPAN_TEXT };
      scan_reference (cursor->span++, line, newline);
    }
  cursor->after_call = memcmp (line, "call", 4) == 0 || starts_jump (line);
  return newline + 1;
}

DG_ALWAYS_INLINE void
scan_lines (DgScan *scan, const char *text, gsize length, DgCostColumns columns,
            DgLineShape (*get_shape) (const char *), DgAddFieldsFunc add_fields)
{
  Cursor cursor = { .text = text, .end = text + length, .span = scan->spans, .costs = scan->costs };
  for (const char *line = text; line < cursor.end; cursor.n_lines++)
    {
      const DgLineShape shape = get_shape (line);
      if (G_LIKELY (shape.newlines != 0))
        {
          const char *next = line + first_bit (shape.newlines) + 1;
          if (starts_position (line[0]))
            {
              if (scan_cost_line (&cursor, line, &next, shape, &columns, add_fields))
                {
                  if (cursor.after_call)
                    {
                      cursor.span[-1].follows_transfer = TRUE;
                      close_span (&cursor, next);
                      cursor.after_call = FALSE;
                    }
                  line = next;
                  continue;
                }
            }
          else if (starts_jump (line) && cursor.is_open && columns.keeps_base && next < cursor.end)
            {
              const DgLineShape second = get_shape (next);
              if (is_bare_position (next, second, &columns))
                {
                  line = next + first_bit (second.newlines) + 1;
                  cursor.n_lines++;
                  continue;
                }
            }
        }
      line = pass_to_parser (&cursor, line, shape.newlines);
    }
  close_span (&cursor, cursor.end);
  scan->n_spans = (guint32) (cursor.span - scan->spans);
  scan->n_costs = cursor.costs - scan->costs;
  scan->n_lines = cursor.n_lines;
}

/* A span or a cost takes at least two bytes of text. The sums start from zero. */
static void
prepare (DgScan *scan, gsize length)
{
  const gsize capacity = length / 2 + MOST_FIELDS;
  if (capacity <= scan->capacity)
    {
      memset (scan->costs, 0, scan->n_costs * sizeof *scan->costs);
      return;
    }
  dg_scan_clear (scan);
  scan->capacity = capacity + capacity / 4;
  scan->spans = g_new (DgScanSpan, scan->capacity);
  scan->costs = g_new0 (DgCost, scan->capacity);
}

void
dg_scan_fill_portable (DgScan *scan, const char *text, gsize length, const DgCostColumns *columns)
{
  prepare (scan, length);
  scan_lines (scan, text, length, *columns, dg_line_shape_portable, NULL);
}

#ifdef DG_FOR_AVX2
DG_FOR_AVX2 DG_ALWAYS_INLINE void
scan_lines_avx2 (DgScan *scan, const char *text, gsize length, const DgCostColumns *columns,
                 DgAddFieldsFunc add_fields)
{
  /* With the columns as constants, the compiler makes a tighter loop for --dump-instr=yes. */
  if (columns->n_positions == 2 && columns->line == 1 && columns->address == 0 &&
      columns->keeps_base)
    scan_lines (scan, text, length, (DgCostColumns){ 2, 1, 0, columns->n_events, TRUE },
                dg_line_shape_avx2, add_fields);
  else
    scan_lines (scan, text, length, *columns, dg_line_shape_avx2, add_fields);
}

DG_FOR_AVX2 static void
fill_avx2 (DgScan *scan, const char *text, gsize length, const DgCostColumns *columns)
{
  prepare (scan, length);
  if (columns->n_events >= LEAST_EVENTS_FOR_VECTORS)
    scan_lines_avx2 (scan, text, length, columns, dg_add_fields_avx2);
  else
    scan_lines_avx2 (scan, text, length, columns, NULL);
}
#endif

void
dg_scan_fill (DgScan *scan, const char *text, gsize length, const DgCostColumns *columns)
{
#ifdef DG_FOR_AVX2
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi2"))
    {
      fill_avx2 (scan, text, length, columns);
      return;
    }
#endif
  dg_scan_fill_portable (scan, text, length, columns);
}

void
dg_scan_clear (DgScan *scan)
{
  g_free (scan->spans);
  g_free (scan->costs);
  *scan = (DgScan){ 0 };
}
