#include "jobs/source/edit-job.h"

#include "analysis/edits/guilty-edit.h"
#include "jobs/job.h"
#include "jobs/source/annotate-job.h"
#include "jobs/source/source-reading.h"

static gboolean
holds_cause (const DgSourceVersion *version, const DgFindings *findings)
{
  for (guint i = 0; i < findings->causes->len; i++)
    {
      const DgLocation *location =
          ((const DgFinding *) g_ptr_array_index (findings->causes, i))->location;
      if (location != NULL && g_strcmp0 (location->file, version->recorded) == 0)
        return TRUE;
    }
  return FALSE;
}

/* Without them, an edit is still found, but has no name. */
static void
add_definitions (const DgSourceFiles *files, const DgFindings *findings, DgWarnings *notices,
                 GCancellable *cancellable)
{
  g_autoptr (GPtrArray) versions = g_ptr_array_new ();
  for (guint i = 0; i < files->files->len; i++)
    {
      DgSourceFile *file = g_ptr_array_index (files->files, i);
      for (DgSourceVersion *version = file->sides; version < file->sides + DG_N_SIDES; version++)
        if (version->text != NULL &&
            (dg_source_file_differs (file) || holds_cause (version, findings)))
          g_ptr_array_add (versions, version);
    }
  if (versions->len > 0)
    dg_source_versions_define (versions, notices, cancellable);
}

/* Only the files of findings that are left without an answer are worth a word. */
static void
add_notices (DgFindings *findings, const DgSourceFiles *files)
{
  for (guint i = 0; i < findings->items->len; i++)
    {
      const DgLocation *location = dg_findings_get (findings, i)->location;
      for (guint k = 0;
           location != NULL && location->edit == DG_EDIT_UNKNOWN && k < files->files->len; k++)
        {
          const DgSourceFile *file = g_ptr_array_index (files->files, k);
          const DgSourceVersion *version = &file->sides[location->side];
          char *messages[] = { file->notice, NULL };
          if (file->notice != NULL && (g_strcmp0 (location->file, version->recorded) == 0 ||
                                       g_strcmp0 (location->file, version->path) == 0))
            dg_warnings_append (&findings->notices, &(DgWarnings){ messages, 1, 0 });
        }
    }
}

/* git may take the line itself for an old one that moved, so the hunk's others are asked too. */
static void
add_commit (DgLocation *edit, DgSourceFinder *const *finders)
{
  for (guint i = 0; dg_location_is_edit (edit) && edit->commit == NULL && i <= edit->hunk->len; i++)
    {
      const guint32 *numbers = i > 0 ? g_array_index (edit->hunk, DgHunkLine, i - 1).numbers : NULL;
      const DgSide other = dg_side_other (edit->side);
      if (numbers == NULL || (numbers[other] == 0 && numbers[edit->side] != edit->line))
        edit->commit = dg_source_finder_find_commit (
            finders[edit->side], finders[other], edit->file,
            numbers != NULL ? numbers[edit->side] : edit->line, &edit->subject);
    }
}

static DgFindings *
explain (const DgDiff *diff, DgSourceFinder *const *finders, GCancellable *cancellable)
{
  g_auto (DgSourceFiles) files = { 0 };
  g_auto (DgWarnings) notices = { 0 };
  dg_source_files_init (&files, diff->deltas);
  dg_source_files_read (&files, diff->deltas, finders, cancellable);
  add_definitions (&files, diff->findings, &notices, cancellable);
  g_autofree char *flags = dg_source_finder_describe_flags (finders[DG_BEFORE], finders[DG_AFTER]);
  g_autoptr (GPtrArray) locations = dg_guilty_edits_find (diff, &files, flags == NULL);
  DgFindings *findings = dg_findings_relocate (diff->findings, diff->deltas, locations);
  findings->changed_flags = g_steal_pointer (&flags);
  dg_warnings_append (&findings->notices, &notices);
  add_notices (findings, &files);
  for (guint i = 0; i < findings->items->len; i++)
    add_commit (dg_findings_get (findings, i)->location, finders);
  return findings;
}

/* A look for the findings' own files spares a profile from elsewhere the search for all others. */
static gboolean
is_worth_reading (const DgFindings *findings, DgSourceFinder *const *finders)
{
  /* An edit can vouch for a time that was left out. */
  const GPtrArray *list = findings->omit_timing ? findings->causes : findings->items;
  for (guint i = 0; i < list->len; i++)
    {
      const DgLocation *location = ((const DgFinding *) list->pdata[i])->location;
      g_autofree char *path =
          location != NULL ? dg_source_finder_locate (finders[location->side], location->file)
                           : NULL;
      if (path != NULL)
        return TRUE;
    }
  return findings->causes->len > 0 && (dg_source_finder_is_directed (finders[DG_BEFORE]) ||
                                       dg_source_finder_is_directed (finders[DG_AFTER]));
}

DgDiff *
dg_edit_job_run (const DgDiff *diff, const DgSourceLocations *locations, gboolean recall,
                 GCancellable *cancellable, GError **error)
{
  g_auto (DgSourceLocations) chosen = { 0 };
  dg_source_locations_copy (&chosen, locations);
  if (recall)
    dg_source_locations_recall (&chosen, diff->comparison);
  g_autoptr (DgSourceFinder) before =
      dg_source_finder_new (dg_comparison_get_profile (diff->comparison, DG_BEFORE),
                            &chosen.sides[DG_BEFORE], cancellable);
  g_autoptr (DgSourceFinder) after = dg_source_finder_new (
      dg_comparison_get_profile (diff->comparison, DG_AFTER), &chosen.sides[DG_AFTER], cancellable);
  DgSourceFinder *const finders[] = { before, after };
  /* An exported diff has no lines, and keeps the locations that it was written with. */
  g_autoptr (DgFindings) findings =
      diff->comparison->saved_locations == NULL && is_worth_reading (diff->findings, finders)
          ? explain (diff, finders, cancellable)
          : NULL;
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (dg_source_finder_get_error (finders[side]) != NULL)
      {
        g_propagate_error (error, g_error_copy (dg_source_finder_get_error (finders[side])));
        return NULL;
      }
  return findings != NULL ? dg_diff_new_with_findings (diff->deltas, g_steal_pointer (&findings))
                          : dg_diff_ref (diff);
}

void
dg_edit_search_free (DgEditSearch *search)
{
  dg_diff_unref (search->diff);
  g_clear_error (&search->error);
  dg_source_locations_clear (&search->locations);
  g_free (search);
}

static DgEditSearch *
search_new (const DgDiff *diff, const DgSourceLocations *locations)
{
  DgEditSearch *search = g_new0 (DgEditSearch, 1);
  search->diff = dg_diff_ref (diff);
  dg_source_locations_copy (&search->locations, locations);
  return search;
}

static gpointer
run_search (gpointer data, GCancellable *cancellable, GError **error G_GNUC_UNUSED)
{
  const DgEditSearch *asked = data;
  DgEditSearch *search = search_new (asked->diff, &asked->locations);
  DgDiff *refined =
      dg_edit_job_run (asked->diff, &asked->locations, FALSE, cancellable, &search->error);
  if (refined != NULL)
    {
      dg_diff_unref (search->diff);
      search->diff = refined;
    }
  return search;
}

static gpointer
recall_and_search (gpointer data, GCancellable *cancellable, GError **error)
{
  DgEditSearch *asked = data;
  dg_source_locations_recall (&asked->locations, asked->diff->comparison);
  return run_search (asked, cancellable, error);
}

void
dg_edit_job_start (const DgDiff *diff, const DgSourceLocations *locations, gboolean recall,
                   GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  dg_job_start (recall ? recall_and_search : run_search, search_new (diff, locations),
                (GDestroyNotify) dg_edit_search_free, (GDestroyNotify) dg_edit_search_free,
                cancellable, callback, user_data);
}
