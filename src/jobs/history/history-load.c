#include "jobs/history/history-load.h"

#include <glib/gi18n.h>

#include "jobs/load-job.h"
#include "jobs/parallel.h"
#include "model/errors.h"
#include "readers/callgrind/run-files.h"
#include "readers/profile-folder.h"
#include "state/output-file.h"

typedef enum
{
  /* It stays an entry even if it cannot be read. */
  NAMED,
  /* These become entries only if they are complete profiles. */
  IN_NAMED_FOLDER,
  IN_WATCHED_FOLDER,
} Origin;

typedef struct
{
  /* Its state starts with an entry for each candidate. */
  DgHistoryResult *result;
  const DgHistoryState *state;
  const DgHistoryOptions *options;
  DgProgress *progress;
  GCancellable *cancellable;
  /* The Origin of each candidate. */
  GArray *origins;
  /* The paths that no folder may add. */
  GHashTable *taken;
} Loader;

static void
take_paths (Loader *loader, char *const *paths)
{
  for (char *const *path = paths; path != NULL && *path != NULL; path++)
    g_hash_table_add (loader->taken, g_strdup (*path));
}

static void
add_candidate (Loader *loader, const DgInput *input, const char *label, Origin origin)
{
  dg_history_state_append (loader->result->state, input, label);
  g_array_append_val (loader->origins, origin);
  take_paths (loader, input->paths);
}

/* Each of its profiles gets the filter of @folder. */
static void
add_folder (Loader *loader, const DgInput *folder, Origin origin)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = dg_profile_folder_list (folder->paths[0], loader->cancellable, &error);
  if (paths == NULL)
    dg_warnings_add (&loader->result->notes, "%s", error->message);
  for (char **path = paths; path != NULL && *path != NULL; path++)
    if (!g_hash_table_contains (loader->taken, *path))
      add_candidate (loader,
                     &(DgInput){ .paths = (char *[]){ *path, NULL }, .filter = folder->filter },
                     NULL, origin);
}

static void
list_candidates (Loader *loader)
{
  const DgHistoryState *state = loader->state;
  for (guint32 i = 0; i < state->entries->len; i++)
    take_paths (loader, dg_history_state_get_input (state, i)->paths);
  for (guint32 i = 0; i < state->entries->len; i++)
    {
      const DgHistoryEntry *entry = dg_history_state_get_entry (state, i);
      char *const *paths = entry->input.paths;
      if (paths[1] == NULL && !g_str_equal (paths[0], "-") && dg_path_is_profile_folder (paths[0]))
        add_folder (loader, &entry->input, IN_NAMED_FOLDER);
      else
        add_candidate (loader, &entry->input, entry->label, NAMED);
    }

  take_paths (loader, state->removed);
  take_paths (loader, loader->options->busy);
  if (dg_history_state_is_watching (state))
    add_folder (loader, DG_INPUT_OF (state->folder), IN_WATCHED_FOLDER);
}

static const DgComparison *
find_earlier (const Loader *loader, const DgInput *input)
{
  const DgHistoryResult *earlier = loader->options->earlier;
  if (earlier == NULL || !dg_match_options_equal (&earlier->state->match, &loader->state->match))
    return NULL;
  const guint32 entry = dg_history_state_find (earlier->state, input);
  return entry != DG_NO_ID ? earlier->members[entry].alone : NULL;
}

static DgComparison *
read_candidate (const Loader *loader, const DgInput *input, Origin origin, GError **error)
{
  g_autoptr (DgProfile) profile = NULL;
  if (!dg_load_inputs (input, 1, &profile, NULL, loader->cancellable, error))
    return NULL;

  g_autofree char *name = g_filename_display_name (input->paths[0]);
  if (profile->traits->is_saved_diff)
    g_set_error (error, DG_ERROR, DG_ERROR_NOT_A_PROFILE,
                 _ ("%s: this is an exported diff, not the profile of one run"), name);
  else if (origin != NAMED && !dg_profile_is_complete (profile))
    g_set_error (error, DG_ERROR, DG_ERROR_DAMAGED,
                 _ ("%s: the profile is damaged or not complete yet"), name);
  else
    return dg_comparison_new (profile, NULL, &loader->state->match, loader->cancellable, error);
  return NULL;
}

static void
load_candidate (guint32 index, gpointer data)
{
  const Loader *loader = data;
  const DgInput *input = dg_history_state_get_input (loader->result->state, index);
  DgHistoryMember *member = &loader->result->members[index];
  const DgComparison *earlier = find_earlier (loader, input);
  const gboolean stale =
      earlier != NULL && dg_profile_is_stale (dg_comparison_get_profile (earlier, DG_BEFORE));

  member->point = DG_NO_ID;
  if (earlier == NULL || (stale && loader->options->reload))
    member->alone = read_candidate (loader, input, g_array_index (loader->origins, Origin, index),
                                    &member->problem);
  else
    {
      member->alone = dg_comparison_ref (earlier);
      member->stale = stale;
    }
  dg_progress_advance (loader->progress, 1);
}

/* Also the files of a run that is cut short or still going. Other files may be earlier outputs. */
static void
protect_files (const Loader *loader)
{
  const DgHistoryResult *result = loader->result;
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();
  for (guint32 i = 0; i < result->state->entries->len; i++)
    {
      const DgHistoryMember *member = &result->members[i];
      if (member->alone != NULL)
        {
          const DgProfile *profile = dg_comparison_get_profile (member->alone, DG_BEFORE);
          for (guint32 file = 0; file < profile->n_files; file++)
            g_strv_builder_add (files, profile->files[file].path);
        }
      else if (g_array_index (loader->origins, Origin, i) == NAMED ||
               !g_error_matches (member->problem, DG_ERROR, DG_ERROR_NOT_A_PROFILE))
        for (char **path = dg_history_state_get_input (result->state, i)->paths; *path != NULL;
             path++)
          {
            g_auto (GStrv) run = dg_run_files_find (*path, loader->cancellable);
            g_strv_builder_addv (files, (const char **) run);
          }
    }
  g_auto (GStrv) paths = g_strv_builder_end (files);
  dg_output_protect (result, paths);
}

static void
drop_passed_over (const Loader *loader)
{
  DgHistoryResult *result = loader->result;
  for (guint32 i = 0, n_kept = 0; i < loader->origins->len; i++)
    {
      const Origin origin = g_array_index (loader->origins, Origin, i);
      const DgHistoryMember member = result->members[i];
      if (origin != NAMED && member.alone == NULL)
        {
          /* Translators: %s is a message that starts with a file's name. */
          dg_warnings_add (&result->notes, _ ("Passed over %s"), member.problem->message);
          g_error_free (member.problem);
          g_array_remove_index (result->state->entries, n_kept);
          continue;
        }
      result->members[n_kept++] = member;
      result->n_added += origin == IN_WATCHED_FOLDER;
      result->stale |= member.stale;
    }
}

gboolean
dg_history_load (DgHistoryResult *result, const DgHistoryState *state,
                 const DgHistoryOptions *options, DgProgress *progress, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (GArray) origins = g_array_new (FALSE, FALSE, sizeof (Origin));
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Loader loader = { result, state, options, progress, cancellable, origins, taken };
  result->state = dg_history_state_copy (state);
  g_array_set_size (result->state->entries, 0);
  list_candidates (&loader);
  result->members = g_new0 (DgHistoryMember, origins->len);

  /* Progress counts each profile twice: when it is read, and when it is matched. */
  dg_progress_expect (progress, 2 * (guint64) origins->len);
  if (!dg_run_in_parallel (origins->len, DG_ALL_THREADS, load_candidate, &loader, cancellable,
                           error))
    return FALSE;
  protect_files (&loader);
  drop_passed_over (&loader);
  return TRUE;
}
