#include "state/suite/suite-plan.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/errors.h"
#include "model/plain-text.h"
#include "readers/callgrind/run-files.h"
#include "readers/profile-folder.h"
#include "state/output-file.h"
#include "state/suite/benchmark-file.h"

#define MOST_NAMES_SHOWN 8U
#define BASELINE "base@"

static void
free_entry (gpointer data)
{
  DgSuiteEntry *entry = data;
  g_free (entry->name);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_input_clear (&entry->inputs[side]);
  g_free (entry->problem);
  g_free (entry);
}

GPtrArray *
dg_suite_plan_new (void)
{
  return g_ptr_array_new_with_free_func (free_entry);
}

DgSuiteEntry *
dg_suite_plan_add (GPtrArray *plan, const char *name)
{
  DgSuiteEntry *entry = g_new0 (DgSuiteEntry, 1);
  entry->name = g_strdup (name);
  g_ptr_array_add (plan, entry);
  return entry;
}

static void
add_once (GPtrArray *names, const char *name)
{
  if (names->len <= MOST_NAMES_SHOWN &&
      !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, g_strdup (name));
}

static char *
list_names (const GPtrArray *names)
{
  GString *text = g_string_new (names->len > 0 ? NULL : "–");
  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *name = dg_plain_text (names->pdata[i], DG_QUOTED_CHARS);
      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", i < MOST_NAMES_SHOWN ? name : "…");
    }
  return g_string_free (text, FALSE);
}

typedef struct
{
  const char *path;
  /* Of DgBenchmarkFile. */
  GPtrArray *files;
  /* For errors: the first few files, and the versions that profiles have. */
  GPtrArray *seen;
  GPtrArray *versions;
} Folder;

static void
clear_folder (Folder *folder)
{
  g_clear_pointer (&folder->files, g_ptr_array_unref);
  g_clear_pointer (&folder->seen, g_ptr_array_unref);
  g_clear_pointer (&folder->versions, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Folder, clear_folder)

/* Links to folders are not followed, since they can lead in circles. */
static void
queue_folders (GPtrArray *queue, const char *path, const char *within)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *inner = g_build_filename (path, name, NULL);
      if (name[0] != '.' && dg_path_is_profile_folder (inner) &&
          !g_file_test (inner, G_FILE_TEST_IS_SYMLINK))
        g_ptr_array_add (queue, g_build_filename (within, name, NULL));
    }
}

static gboolean
read_folder (Folder *folder, const char *top, GCancellable *cancellable, GError **error)
{
  *folder =
      (Folder){ top, g_ptr_array_new_with_free_func ((GDestroyNotify) dg_benchmark_file_free),
                g_ptr_array_new_with_free_func (g_free), g_ptr_array_new_with_free_func (g_free) };
  g_autoptr (GPtrArray) queue = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (queue, g_strdup (""));
  for (guint i = 0; i < queue->len; i++)
    {
      const char *within = queue->pdata[i];
      g_autofree char *path = g_build_filename (top, within, NULL);
      g_auto (GStrv) paths = dg_profile_folder_list (path, cancellable, error);
      if (paths == NULL)
        return FALSE;
      for (GStrv each = paths; *each != NULL && !g_cancellable_is_cancelled (cancellable); each++)
        {
          DgBenchmarkFile *file = dg_benchmark_file_new (*each, within, cancellable);
          add_once (folder->seen, strrchr (*each, '/') + 1);
          if (file != NULL)
            g_ptr_array_add (folder->files, file);
          if (file != NULL && file->is_profile)
            add_once (folder->versions, file->version);
        }
      queue_folders (queue, path, within);
    }
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (folder->versions->len > 0)
    return TRUE;
  g_autofree char *shown = dg_plain_text (top, 0);
  g_autofree char *seen = list_names (folder->seen);
  return dg_fail (error, DG_ERROR_NOT_A_PROFILE,
                  _ ("%s: this folder holds no profile; its files are: %s"), shown, seen);
}

/* Without a @baseline it is the version @usual, or else the only baseline. It is never @taken. */
static char *
choose_version (const Folder *folder, const char *baseline, const char *usual, const char *taken,
                GError **error)
{
  g_autoptr (GPtrArray) baselines = g_ptr_array_new ();
  for (guint i = 0; i < folder->versions->len; i++)
    if (g_str_has_prefix (folder->versions->pdata[i], BASELINE))
      g_ptr_array_add (baselines, (char *) folder->versions->pdata[i] + strlen (BASELINE));
  g_autofree char *version =
      baseline != NULL ? g_strconcat (BASELINE, baseline, NULL) : g_strdup (usual);
  if (!g_ptr_array_find_with_equal_func (folder->versions, version, g_str_equal, NULL))
    {
      g_free (version);
      version = baseline == NULL && baselines->len == 1
                    ? g_strconcat (BASELINE, baselines->pdata[0], NULL)
                    : NULL;
    }
  if (version != NULL && g_strcmp0 (version, taken) != 0)
    return g_steal_pointer (&version);

  const gboolean has_choice = version == NULL && (baselines->len > 0 || baseline != NULL);
  g_autofree char *shown = dg_plain_text (folder->path, 0);
  g_autofree char *names = list_names (has_choice ? baselines : folder->seen);
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
               has_choice ? _ ("%s: choose among its baselines with --baseline: %s")
                          : _ ("%s: this folder holds only one side, so a second one is needed; "
                               "its files are: %s"),
               shown, names);
  return NULL;
}

typedef struct
{
  const DgBenchmarkFile *file;
  DgSide side;
  const char *name;
} Member;

static int
compare_members (gconstpointer a, gconstpointer b)
{
  const Member *first = a;
  const Member *second = b;
  int order = strcmp (first->name, second->name);
  order = order != 0 ? order : (int) first->side - (int) second->side;
  return order != 0 ? order : strcmp (first->file->piece, second->file->piece);
}

/* Process ids differ between runs. A number that both sides have, as in sort.1000, is a name's. */
static void
name_members (GArray *members)
{
  g_autoptr (GHashTable) before = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) numbered = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);
      const DgBenchmarkFile *file = member->file;
      if (member->side == DG_BEFORE)
        g_hash_table_add (before, file->literal_name);
      else if (g_hash_table_contains (before, file->literal_name))
        g_hash_table_add (numbered, file->name);
    }
  for (guint i = 0; i < members->len; i++)
    {
      Member *member = &g_array_index (members, Member, i);
      const DgBenchmarkFile *file = member->file;
      member->name = g_hash_table_contains (numbered, file->name) ? file->literal_name : file->name;
    }
  g_array_sort (members, compare_members);
}

/* What is no profile stays beside one that is, so that its benchmark fails and is not dropped. */
static void
add_entry (GPtrArray *plan, const Member *members, guint n)
{
  gboolean has_profile[DG_N_SIDES] = { FALSE, FALSE };
  for (guint i = 0; i < n; i++)
    has_profile[members[i].side] |= members[i].file->is_profile;
  if (!has_profile[DG_BEFORE] && !has_profile[DG_AFTER])
    return;
  DgSuiteEntry *entry = dg_suite_plan_add (plan, members->name);
  guint n_paths[DG_N_SIDES] = { 0, 0 };
  const Member *last = NULL;
  for (const Member *member = members; member < members + n; member++)
    {
      if (!member->file->is_profile && has_profile[member->side])
        continue;
      DgInput *input = &entry->inputs[member->side];
      if (input->paths == NULL)
        *input = (DgInput){ .paths = g_new0 (char *, (gsize) n + 1), .merge = DG_MERGE_SUM };
      input->paths[n_paths[member->side]++] = g_strdup (member->file->path);
      if (last != NULL && compare_members (last, member) == 0 && entry->problem == NULL)
        entry->problem = g_strdup_printf (_ ("%s and %s stand for the same run; remove one"),
                                          last->file->path, member->file->path);
      last = member;
    }
}

static gboolean
check_common (const GPtrArray *plan, GError **error)
{
  g_autoptr (GPtrArray) before = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) after = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < plan->len; i++)
    {
      const DgSuiteEntry *entry = plan->pdata[i];
      const gboolean is_added = dg_input_is_empty (&entry->inputs[DG_BEFORE]);
      if (!is_added && !dg_input_is_empty (&entry->inputs[DG_AFTER]))
        return TRUE;
      add_once (is_added ? after : before, entry->name);
    }
  g_autofree char *names_before = list_names (before);
  g_autofree char *names_after = list_names (after);
  return dg_fail (error, DG_ERROR_BAD_OPTION,
                  _ ("The sides have no benchmark in common. Before has: %s. After has: %s"),
                  names_before, names_after);
}

static void
add_members (GArray *members, const Folder *folder, const char *version, DgSide side)
{
  for (guint i = 0; i < folder->files->len; i++)
    {
      const Member member = { folder->files->pdata[i], side, NULL };
      if (g_str_equal (member.file->version, version))
        g_array_append_val (members, member);
    }
}

GPtrArray *
dg_suite_plan_find (const char *before, const char *after, const char *baselines,
                    GCancellable *cancellable, GError **error)
{
  g_auto (Folder) first = { 0 };
  g_auto (Folder) second = { 0 };
  if (!read_folder (&first, before, cancellable, error) ||
      (after != NULL && !read_folder (&second, after, cancellable, error)))
    return NULL;
  const Folder *last = after != NULL ? &second : &first;
  g_auto (GStrv) chosen = g_strsplit (baselines != NULL ? baselines : "", ",", DG_N_SIDES);
  g_autofree char *earlier =
      choose_version (&first, chosen[0], after == NULL ? "old" : "", NULL, error);
  g_autofree char *later = earlier != NULL
                               ? choose_version (last, chosen[0] != NULL ? chosen[1] : NULL, "",
                                                 after == NULL ? earlier : NULL, error)
                               : NULL;
  if (later == NULL)
    return NULL;

  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  add_members (members, &first, earlier, DG_BEFORE);
  add_members (members, last, later, DG_AFTER);
  name_members (members);
  g_autoptr (GPtrArray) plan = dg_suite_plan_new ();
  const Member *all = &g_array_index (members, Member, 0);
  for (guint start = 0, end = 1; start < members->len; end++)
    if (end == members->len || !g_str_equal (all[start].name, all[end].name))
      {
        add_entry (plan, all + start, end - start);
        start = end;
      }
  return check_common (plan, error) ? g_steal_pointer (&plan) : NULL;
}

void
dg_suite_plan_protect (const GPtrArray *plan)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (guint i = 0; i < plan->len; i++)
    for (DgSide side = 0; side < DG_N_SIDES; side++)
      for (GStrv path = ((DgSuiteEntry *) plan->pdata[i])->inputs[side].paths;
           path != NULL && *path != NULL; path++)
        {
          g_auto (GStrv) run = dg_run_files_find (*path, NULL);
          g_strv_builder_addv (builder, (const char **) run);
        }
  g_auto (GStrv) paths = g_strv_builder_end (builder);
  dg_output_protect (plan, paths);
}
