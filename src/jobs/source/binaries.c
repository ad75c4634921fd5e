#include "jobs/source/binaries.h"

#include <glib/gi18n.h>

#include "analysis/machine/instruction-text.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "readers/input/file-stamp.h"
#include "tools/disassembly.h"

/* Addresses further apart are in separate pieces of the function, such as its cold part. */
#define MAX_HOLE_BYTES 4096
#define MAX_PIECES 32

static guint64
get_address (const GArray *records, guint i)
{
  return g_array_index (records, DgCostRecord, i).position;
}

static void
add_instruction (guint64 address, const char *instruction, gpointer data)
{
  DgCodeText *text = data;
  const guint n = text->lines->len;
  if (n > 0 && address <= g_array_index (text->lines, DgCodeLine, n - 1).position)
    return;
  g_autofree char *shortened = dg_instruction_shorten (instruction);
  g_autofree char *key = dg_instruction_dup_key (shortened);
  dg_code_text_append (text, address, shortened, key);
}

static gboolean
has_all_addresses (const DgCodeText *text, const GArray *records)
{
  g_autoptr (GArray) lines = dg_code_lines_new (text, records);
  return lines->len == text->lines->len;
}

/* The instructions at and between the addresses of @records. Fails when one of those does not start
 * an instruction, since the binary is then another build. */
static DgCodeText *
read_instructions (const char *path, const GArray *records, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (DgCodeText) text = dg_code_text_new ();
  for (guint first = 0, n_pieces = 1; first < records->len; n_pieces++)
    {
      guint last = first;
      while (last + 1 < records->len &&
             (n_pieces == MAX_PIECES ||
              get_address (records, last + 1) - get_address (records, last) <= MAX_HOLE_BYTES))
        last++;
      if (!dg_disassemble (path, get_address (records, first), get_address (records, last),
                           add_instruction, text, cancellable, error))
        return NULL;
      first = last + 1;
    }
  if (has_all_addresses (text, records))
    return g_steal_pointer (&text);
  g_set_error_literal (error, DG_ERROR, DG_ERROR_DAMAGED,
                       _ ("It is not the build that was profiled."));
  return NULL;
}

/* Returns a sentence on what is wrong with that side's binary, or NULL. */
static char *
disassemble_side (DgFileSide *own, const DgProfile *profile, const char *path, gboolean is_shared,
                  GCancellable *cancellable)
{
  g_autofree char *name =
      dg_plain_text (dg_recorded_path_get_name (own->recorded_path), DG_QUOTED_CHARS);
  if (path == NULL)
    return g_strdup_printf (_ ("%s was not found, so there are only addresses."), name);
  const gint64 modified = dg_path_get_modified_usec (path);
  if (is_shared && modified > dg_profile_get_time (profile))
    return g_strdup_printf (_ ("%s was rebuilt after this run, so there are only addresses."),
                            name);

  g_autoptr (GError) error = NULL;
  own->text = read_instructions (path, own->records, cancellable, &error);
  if (own->text == NULL)
    return g_strdup_printf ("%s: %s", name, error->message);
  own->origin = dg_plain_text (path, 0);
  own->doubtful = dg_is_newer_than_profile (modified, profile);
  return own->doubtful
             ? g_strdup_printf (_ ("%s is newer than its profile, and may be another build."), name)
             : NULL;
}

void
dg_binaries_disassemble (DgAnnotatedFile *file, const DgComparison *comparison,
                         DgSourceFinder *const *finders, GCancellable *cancellable)
{
  char *paths[DG_N_SIDES] = { NULL };
  char *problems[DG_N_SIDES] = { NULL };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (file->sides[side].recorded_path != NULL)
      paths[side] = dg_source_finder_locate (finders[side], file->sides[side].recorded_path);
  const gboolean is_shared =
      !comparison->single && g_strcmp0 (paths[DG_BEFORE], paths[DG_AFTER]) == 0;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (file->sides[side].recorded_path != NULL)
      problems[side] =
          disassemble_side (&file->sides[side], dg_comparison_get_profile (comparison, side),
                            paths[side], is_shared, cancellable);

  if (problems[DG_BEFORE] != NULL && g_strcmp0 (problems[DG_BEFORE], problems[DG_AFTER]) == 0)
    dg_warnings_add (&file->notices, "%s", problems[DG_BEFORE]);
  else
    for (DgSide side = 0; side < DG_N_SIDES; side++)
      if (problems[side] != NULL)
        dg_warnings_add (&file->notices, side == DG_BEFORE ? _ ("Before: %s") : _ ("After: %s"),
                         problems[side]);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_free (paths[side]);
      g_free (problems[side]);
    }
}
