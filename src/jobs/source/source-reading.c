#include "jobs/source/source-reading.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "tools/ctags.h"

static const char *
get_sought_path (const DgSourceFile *file, DgSide side)
{
  return file->sides[side].recorded != NULL ? file->sides[side].recorded : file->name;
}

/* @format takes the file's name. The first reason stands. */
static void
doubt (DgSourceFile *file, const char *format)
{
  g_autofree char *name = dg_plain_text (dg_recorded_path_get_name (file->name), DG_QUOTED_CHARS);
  file->is_known = FALSE;
  if (file->notice == NULL && format != NULL)
    file->notice = g_strdup_printf (format, name);
}

static void
adopt (DgSourceFile *file, const DgComparison *comparison, DgSourceFinder *const *finders,
       const DgFoundSource *found)
{
  const gboolean is_asked = dg_source_finder_is_directed (finders[DG_BEFORE]) ||
                            dg_source_finder_is_directed (finders[DG_AFTER]);
  gboolean is_newer[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    /* A folder that the user names is often checked out after the run. */
    is_newer[side] = !(found[side].is_chosen && !dg_found_sources_are_one_file (found)) &&
                     dg_is_newer_than_profile (found[side].file.modified_usec,
                                               dg_comparison_get_profile (comparison, side));
  file->is_known = found[DG_BEFORE].text != NULL || found[DG_AFTER].text != NULL;
  if (!file->is_known)
    doubt (file, is_asked ? _ ("%s was not found.") : NULL);
  else if (dg_found_sources_are_one_file (found))
    doubt (file,
           is_asked || is_newer[DG_BEFORE] != is_newer[DG_AFTER]
               ? _ ("Only one version of %s was found. Give the other’s folder or revision to "
                    "see the edit.")
               : NULL);

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (found[side].text != NULL && is_newer[side])
      doubt (file, _ ("%s is newer than its profile, so it was not used."));
    else if (found[side].text != NULL)
      dg_source_file_set_text (file, side, found[side].text, found[side].path);
    /* A file that a side neither ran nor has was added or removed. */
    else if (file->sides[side].recorded != NULL || found[side].problem != NULL ||
             !dg_source_finder_is_directed (finders[side]))
      doubt (file, found[dg_side_other (side)].text == NULL ? NULL
                   : side == DG_BEFORE                      ? _ ("Before’s %s was not found.")
                                                            : _ ("After’s %s was not found."));
}

/* Reads the files from @first on, each revision's in one go. */
static void
read_from (const DgSourceFiles *files, guint first, const DgComparison *comparison,
           DgSourceFinder *const *finders, GCancellable *cancellable)
{
  const guint end = MIN (files->files->len, DG_MAX_SOURCE_FILES);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_autoptr (GPtrArray) paths = g_ptr_array_new ();
      for (guint i = first; i < end; i++)
        g_ptr_array_add (paths,
                         (gpointer) get_sought_path (g_ptr_array_index (files->files, i), side));
      dg_source_finder_prefetch (finders[side], paths);
    }
  for (guint i = first; i < end && !g_cancellable_is_cancelled (cancellable); i++)
    {
      DgSourceFile *file = g_ptr_array_index (files->files, i);
      DgFoundSource found[DG_N_SIDES];
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        {
          dg_source_finder_read (finders[side], get_sought_path (file, side), &found[side]);
          /* What lies elsewhere than the user said may well be the other side's. */
          if (dg_source_finder_is_directed (finders[side]) && !found[side].is_chosen &&
              found[side].problem == NULL)
            dg_found_source_clear (&found[side]);
        }
      adopt (file, comparison, finders, found);
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        dg_found_source_clear (&found[side]);
    }
}

static void
drop_misfits (const DgSourceFiles *files)
{
  for (guint i = 0; i < files->files->len; i++)
    {
      DgSourceFile *file = g_ptr_array_index (files->files, i);
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        if (file->sides[side].text != NULL && !dg_source_version_fits (&file->sides[side]))
          {
            g_clear_pointer (&file->sides[side].text, dg_code_text_unref);
            doubt (
                file,
                side == DG_BEFORE
                    ? _ ("Before’s %s does not fit its profile: costs fall on lines without code.")
                    : _ ("After’s %s does not fit its profile: costs fall on lines without code."));
          }
    }
}

/* Macros and types have no lines that run, so no profile names their headers. */
static void
add_includes (DgSourceFiles *files, const DgSourceFile *file, GHashTable *names)
{
  const DgSourceVersion *version = &file->sides[file->sides[DG_AFTER].text != NULL];
  g_autofree char *folder = g_path_get_dirname (file->name);
  for (guint32 i = 0; file->is_known && i < dg_source_version_count_lines (version); i++)
    {
      const char *code = version->lines[i].code;
      if (!g_str_has_prefix (code, "#include\""))
        continue;
      code += strlen ("#include\"");
      g_autofree char *header = g_strndup (code, strcspn (code, "\""));
      g_autofree char *path = g_build_filename (folder, header, NULL);
      if (g_hash_table_add (names, g_strdup (dg_recorded_path_get_name (header))))
        dg_source_files_add (files, path);
    }
}

void
dg_source_files_read (DgSourceFiles *files, const DgDeltas *deltas, DgSourceFinder *const *finders,
                      GCancellable *cancellable)
{
  read_from (files, 0, deltas->comparison, finders, cancellable);
  dg_source_files_add_costs (files, deltas);
  drop_misfits (files);

  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < files->files->len; i++)
    g_hash_table_add (names,
                      g_strdup (dg_recorded_path_get_name (
                          ((const DgSourceFile *) g_ptr_array_index (files->files, i))->name)));
  for (guint first = 0, end; first < (end = MIN (files->files->len, DG_MAX_SOURCE_FILES));
       first = end)
    {
      for (guint i = first; i < end; i++)
        add_includes (files, g_ptr_array_index (files->files, i), names);
      read_from (files, end, deltas->comparison, finders, cancellable);
    }
}

static GBytes *
join_lines (const DgSourceVersion *version)
{
  GString *text = g_string_new (NULL);
  for (guint32 number = 1; number <= dg_source_version_count_lines (version); number++)
    g_string_append_c (g_string_append (text, dg_source_version_get_text (version, number)), '\n');
  return g_string_free_to_bytes (text);
}

gboolean
dg_source_versions_define (const GPtrArray *versions, DgWarnings *notices,
                           GCancellable *cancellable)
{
  g_autofree DgCtagsInput *inputs = g_new (DgCtagsInput, versions->len);
  for (guint i = 0; i < versions->len; i++)
    {
      const DgSourceVersion *version = g_ptr_array_index (versions, i);
      inputs[i] = (DgCtagsInput){ version->path, join_lines (version) };
    }
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) definitions =
      dg_ctags_list_definitions (inputs, versions->len, cancellable, &error);
  for (guint i = 0; i < versions->len; i++)
    {
      g_bytes_unref (inputs[i].text);
      if (definitions != NULL)
        dg_source_version_set_definitions (g_ptr_array_index (versions, i),
                                           g_ptr_array_index (definitions, i));
    }
  if (definitions == NULL)
    dg_warnings_add (notices, "%s", error->message);
  return definitions != NULL;
}
