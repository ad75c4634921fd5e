#include "tools/disassembly.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/matching/short-name.h"
#include "model/errors.h"
#include "tools/tool-output.h"

#define MAX_OUTPUT_BYTES ((gsize) 32 << 20)
/* Longer than any instruction. */
#define TAIL_BYTES 16
/* Addresses further apart are in separate pieces of the function, such as its cold part. */
#define MAX_HOLE_BYTES 4096
#define MAX_PIECES 32

static guint64
get_address (const GArray *records, guint i)
{
  return g_array_index (records, DgCostRecord, i).position;
}

/* "je 3f90 <bill(long)+0x30>" becomes "je 3f90 <bill+0x30>": C++ names run to hundreds of
 * characters. */
static char *
shorten_target (const char *instruction)
{
  const char *open = strstr (instruction, " <");
  if (open == NULL || !g_str_has_suffix (open, ">"))
    return g_strdup (instruction);
  g_autofree char *name = g_strndup (open + 2, strlen (open) - 3);
  const char *ending = g_strrstr (name, "+0x");
  if (ending == NULL)
    ending = strchr (name, '@');
  const gsize length = ending != NULL ? (gsize) (ending - name) : strlen (name);
  name[length] = '\0';

  g_auto (DgShortName) short_name = { 0 };
  dg_short_name_init (&short_name);
  dg_short_name_parse (&short_name, name);
  return g_strdup_printf ("%.*s <%s%s", (int) (open - instruction), instruction,
                          short_name.name->str, open + 2 + length);
}

/* Leaves out what differs when the same code is placed elsewhere or renamed: addresses, places
 * inside a function, and displacements from the program counter. */
static char *
make_key (const char *instruction)
{
  static GRegex *placement;
  if (g_once_init_enter (&placement))
    g_once_init_leave (&placement, g_regex_new ("\\b(0x)?[0-9a-f]+ (<.*[+-]0x[0-9a-f]+>|(?=<))|"
                                                "-?0x[0-9a-f]+(?=\\(%rip\\))",
                                                G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL));
  char *key = g_regex_replace_literal (placement, instruction, -1, 0, "", 0, NULL);
  return key != NULL ? key : g_strdup (instruction);
}

/* An instruction's line is "  401136:\tpush   %rbp". */
static void
parse_line (DgCodeText *text, char *line, guint64 last)
{
  char *end = NULL;
  const guint64 address = g_ascii_strtoull (line, &end, 16);
  const guint n = text->lines->len;
  if (end == line || !g_str_has_prefix (end, ":\t") || address > last ||
      (n > 0 && address <= g_array_index (text->lines, DgCodeLine, n - 1).position))
    return;
  g_autofree char *instruction = shorten_target (g_strchomp (g_strdelimit (end + 2, "\t", ' ')));
  g_autofree char *key = make_key (instruction);
  dg_code_text_append (text, address, instruction, key);
}

static gboolean
add_piece (DgCodeText *text, const char *path, guint64 first, guint64 last,
           GCancellable *cancellable, GError **error)
{
  g_autofree char *start = g_strdup_printf ("--start-address=%" G_GUINT64_FORMAT, first);
  g_autofree char *stop = g_strdup_printf ("--stop-address=%" G_GUINT64_FORMAT,
                                           MIN (last, G_MAXUINT64 - TAIL_BYTES) + TAIL_BYTES);
  const char *const argv[] = { "objdump",
                               "--disassemble",
                               "--disassemble-zeroes",
                               "--demangle",
                               "--no-show-raw-insn",
                               start,
                               stop,
                               path,
                               NULL };
  g_autoptr (GBytes) output = dg_read_tool_output (argv, MAX_OUTPUT_BYTES, cancellable, error);
  if (output == NULL)
    return FALSE;
  g_autofree char *lines = g_strdup (g_bytes_get_data (output, NULL));
  for (char *rest = lines; rest != NULL;)
    parse_line (text, strsep (&rest, "\n"), last);
  return TRUE;
}

static gboolean
has_all_addresses (const DgCodeText *text, const GArray *records)
{
  g_autoptr (GArray) lines = dg_code_lines_new (text, records);
  return lines->len == text->lines->len;
}

DgCodeText *
dg_disassemble (const char *path, const GArray *records, GCancellable *cancellable, GError **error)
{
  g_autoptr (DgCodeText) text = dg_code_text_new ();
  for (guint first = 0, n_pieces = 1; first < records->len; n_pieces++)
    {
      guint last = first;
      while (last + 1 < records->len &&
             (n_pieces == MAX_PIECES ||
              get_address (records, last + 1) - get_address (records, last) <= MAX_HOLE_BYTES))
        last++;
      if (!add_piece (text, path, get_address (records, first), get_address (records, last),
                      cancellable, error))
        return NULL;
      first = last + 1;
    }
  if (has_all_addresses (text, records))
    return g_steal_pointer (&text);
  g_set_error_literal (error, DG_ERROR, DG_ERROR_DAMAGED,
                       _ ("It is not the build that was profiled."));
  return NULL;
}
