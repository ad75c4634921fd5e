#include "jobs/source/binaries.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "readers/input/file-stamp.h"
#include "tools/disassembly.h"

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
  own->text = dg_disassemble (path, own->records, cancellable, &error);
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
