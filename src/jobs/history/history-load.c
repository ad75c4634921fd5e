#include "jobs/history/history-load.h"

#include <glib/gi18n.h>

#include "jobs/load-job.h"
#include "jobs/parallel.h"
#include "model/errors.h"
#include "readers/profile-folder.h"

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
  char *path;
  const char *label;
  Origin origin;
  DgHistoryMember member;
  gboolean stale;
} Candidate;

typedef struct
{
  const DgHistoryState *state;
  const DgHistoryOptions *options;
  DgProgress *progress;
  GCancellable *cancellable;
  GArray *candidates;
  /* The paths that no folder may add. */
  GHashTable *taken;
  /* From a path to its DgComparison in the earlier result. */
  GHashTable *earlier;
} Loader;

static void
clear_candidate (gpointer data)
{
  Candidate *candidate = data;
  g_free (candidate->path);
  g_clear_pointer (&candidate->member.alone, dg_comparison_unref);
  g_clear_error (&candidate->member.problem);
}

static void
clear_loader (Loader *loader)
{
  g_array_unref (loader->candidates);
  g_hash_table_unref (loader->taken);
  g_hash_table_unref (loader->earlier);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Loader, clear_loader)

static void
add_candidate (Loader *loader, const char *path, const char *label, Origin origin)
{
  const Candidate candidate = { g_strdup (path), label, origin, { .point = DG_NO_ID }, FALSE };
  g_array_append_val (loader->candidates, candidate);
  g_hash_table_add (loader->taken, candidate.path);
}

static void
add_folder (Loader *loader, const char *folder, Origin origin, DgWarnings *notes)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = dg_profile_folder_list (folder, loader->cancellable, &error);
  if (paths == NULL)
    dg_warnings_add (notes, "%s", error->message);
  for (char **path = paths; path != NULL && *path != NULL; path++)
    if (!g_hash_table_contains (loader->taken, *path))
      add_candidate (loader, *path, NULL, origin);
}

static void
keep_out (Loader *loader, char *const *paths)
{
  for (char *const *path = paths; path != NULL && *path != NULL; path++)
    g_hash_table_add (loader->taken, *path);
}

static void
list_candidates (Loader *loader, DgWarnings *notes)
{
  const DgHistoryState *state = loader->state;
  for (guint32 i = 0; i < state->entries->len; i++)
    g_hash_table_add (loader->taken, dg_history_state_get_entry (state, i)->path);
  for (guint32 i = 0; i < state->entries->len; i++)
    {
      const DgHistoryEntry *entry = dg_history_state_get_entry (state, i);
      if (!g_str_equal (entry->path, "-") && g_file_test (entry->path, G_FILE_TEST_IS_DIR))
        add_folder (loader, entry->path, IN_NAMED_FOLDER, notes);
      else
        add_candidate (loader, entry->path, entry->label, NAMED);
    }

  keep_out (loader, state->removed);
  keep_out (loader, loader->options->busy);
  if (dg_history_state_is_watching (state))
    add_folder (loader, state->folder, IN_WATCHED_FOLDER, notes);
}

static void
index_earlier (Loader *loader)
{
  const DgHistoryResult *earlier = loader->options->earlier;
  if (earlier == NULL || !dg_match_options_equal (&earlier->state->match, &loader->state->match))
    return;
  for (guint32 i = 0; i < earlier->state->entries->len; i++)
    g_hash_table_insert (loader->earlier, dg_history_state_get_entry (earlier->state, i)->path,
                         earlier->members[i].alone);
}

static DgComparison *
read_candidate (const Loader *loader, const Candidate *candidate, GError **error)
{
  g_auto (DgInput) input = { 0 };
  dg_input_set_path (&input, candidate->path);
  if (loader->options->filter != NULL)
    dg_read_filter_copy (&input.filter, loader->options->filter);

  g_autoptr (DgProfile) profile = NULL;
  if (!dg_load_inputs (&input, 1, &profile, NULL, loader->cancellable, error))
    return NULL;

  g_autofree char *name = g_filename_display_name (candidate->path);
  if (profile->traits->is_saved_diff)
    g_set_error (error, DG_ERROR, DG_ERROR_NOT_A_PROFILE,
                 _ ("%s: this is an exported diff, not the profile of one run"), name);
  else if (candidate->origin != NAMED && !dg_profile_is_complete (profile))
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
  Candidate *candidate = &g_array_index (loader->candidates, Candidate, index);
  const DgComparison *earlier = g_hash_table_lookup (loader->earlier, candidate->path);
  const gboolean stale =
      earlier != NULL && dg_profile_is_stale (dg_comparison_get_profile (earlier, DG_BEFORE));

  if (earlier == NULL || (stale && loader->options->reload))
    candidate->member.alone = read_candidate (loader, candidate, &candidate->member.problem);
  else
    {
      candidate->member.alone = dg_comparison_ref (earlier);
      candidate->stale = stale;
    }
  dg_progress_advance (loader->progress, 1);
}

static void
collect (Loader *loader, DgHistoryResult *result)
{
  result->state = dg_history_state_copy (loader->state);
  g_array_set_size (result->state->entries, 0);
  result->members = g_new0 (DgHistoryMember, loader->candidates->len);
  for (guint i = 0; i < loader->candidates->len; i++)
    {
      Candidate *candidate = &g_array_index (loader->candidates, Candidate, i);
      if (candidate->origin != NAMED && candidate->member.alone == NULL)
        {
          /* Translators: %s is a message that starts with a file's name. */
          dg_warnings_add (&result->notes, _ ("Passed over %s"),
                           candidate->member.problem->message);
          continue;
        }
      result->members[result->state->entries->len] = candidate->member;
      candidate->member = (DgHistoryMember){ 0 };
      dg_history_state_append (result->state, candidate->path, candidate->label);
      result->n_added += candidate->origin == IN_WATCHED_FOLDER;
      result->stale |= candidate->stale;
    }
}

gboolean
dg_history_load (DgHistoryResult *result, const DgHistoryState *state,
                 const DgHistoryOptions *options, DgProgress *progress, GCancellable *cancellable,
                 GError **error)
{
  g_auto (Loader) loader = {
    .state = state,
    .options = options,
    .progress = progress,
    .cancellable = cancellable,
    .candidates = g_array_new (FALSE, FALSE, sizeof (Candidate)),
    .taken = g_hash_table_new (g_str_hash, g_str_equal),
    .earlier = g_hash_table_new (g_str_hash, g_str_equal),
  };
  g_array_set_clear_func (loader.candidates, clear_candidate);
  list_candidates (&loader, &result->notes);
  index_earlier (&loader);

  /* Progress counts each profile twice: when it is read, and when it is matched. */
  dg_progress_expect (progress, 2 * (guint64) loader.candidates->len);
  if (!dg_run_in_parallel (loader.candidates->len, DG_ALL_THREADS, load_candidate, &loader,
                           cancellable, error))
    return FALSE;
  collect (&loader, result);
  return TRUE;
}
