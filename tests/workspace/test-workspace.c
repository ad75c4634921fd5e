#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

#include "readers/input/file-stamp.h"
#include "state/workspace/recents.h"
#include "state/workspace/workspace-file.h"
#include "support.h"

#define HEAD "[Deltagrind Workspace]\nVersion=1\n"
#define ONE_TAB HEAD "[Tab 1 Before]\nPaths=a;\n[Tab 1]\n"

static char *
read_file (const char *path)
{
  char *text = NULL;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static char *
read_version_1 (void)
{
  g_autofree char *path = dg_test_fixture ("workspaces/version-1.deltagrind");
  return read_file (path);
}

static DgWorkspace *
parse (const char *text, GError **error)
{
  return dg_workspace_from_text (text, strlen (text), "/data/shop", error);
}

static DgTabState *
new_tab (const char *before, const char *after)
{
  return dg_tab_state_new_comparison (dg_request_new (before, after));
}

static DgWorkspace *
new_workspace (const char *path, const char *before, const char *after)
{
  DgWorkspace *workspace = dg_workspace_new ();
  workspace->path = g_strdup (path);
  g_ptr_array_add (workspace->tabs, new_tab (before, after));
  return workspace;
}

static char *
in_folder (const char *name)
{
  return g_build_filename (dg_test_get_folder (), name, NULL);
}

static GStrv
list_keys (const char *text)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_assert_true (g_key_file_load_from_data (file, text, -1, G_KEY_FILE_NONE, NULL));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  for (char **group = groups; *group != NULL; group++)
    {
      g_auto (GStrv) keys = g_key_file_get_keys (file, *group, NULL, NULL);
      for (char **key = keys; *key != NULL; key++)
        {
          g_autofree char *value = g_key_file_get_value (file, *group, *key, NULL);
          g_autofree char *line = g_strjoin (" ", *group, *key, value, NULL);
          g_strv_builder_add (builder, line);
        }
    }
  return g_strv_builder_end (builder);
}

/* Also from copies of its tabs. The order of keys is free. */
static void
assert_is_written_as (DgWorkspace *workspace, const char *text)
{
  for (guint i = 0; i < workspace->tabs->len; i++)
    {
      g_autoptr (DgTabState) tab = workspace->tabs->pdata[i];
      workspace->tabs->pdata[i] = dg_tab_state_copy (tab);
    }
  g_autofree char *written = dg_workspace_to_text (workspace, "/data/shop");
  g_auto (GStrv) found = list_keys (written);
  g_auto (GStrv) expected = list_keys (text);
  g_assert_cmpuint (g_strv_length (found), ==, g_strv_length (expected));
  for (char **line = expected; *line != NULL; line++)
    g_assert_true (g_strv_contains ((const char *const *) found, *line));
}

static const char *
side_path (const DgWorkspace *workspace, guint tab, DgSide side)
{
  return dg_workspace_get_tab (workspace, tab)->request->inputs[side].paths[0];
}

static void
test_version_1_opens_whole (void)
{
  g_autofree char *text = read_version_1 ();
  g_autoptr (DgWorkspace) workspace = parse (text, NULL);
  g_assert_cmpuint (workspace->tabs->len, ==, 3);
  g_assert_cmpuint (workspace->selected, ==, 1);

  const DgTabState *tab = dg_workspace_get_tab (workspace, 0);
  const DgInput *before = &tab->request->inputs[DG_BEFORE];
  g_assert_cmpstr (before->paths[0], ==, "/data/shop/runs/a 1.out");
  g_assert_cmpstr (before->paths[1], ==, "/data/caf\xe9.out");
  g_assert_cmpuint (before->filter.parts[1], ==, 2);
  g_assert_cmpstr (tab->request->match.function_rules[0], ==, "s/a;b/c/g");
  g_assert_cmpstr (tab->request->match.overrides[0].function[DG_AFTER].name, ==, "sku_hash");
  g_assert_cmpstr (tab->sources.sides[DG_BEFORE].folder, ==, "/data/shop/src");
  const DgHistoryState *history = dg_workspace_get_tab (workspace, 1)->history;
  g_assert_cmpstr (dg_history_state_get_entry (history, 0)->label, ==, "Première");

  g_assert_cmpuint (dg_history_state_find (history, &history->baseline), ==, 0);
  assert_is_written_as (workspace, text);
}

static void
test_version_2_opens_whole (void)
{
  g_autofree char *path = dg_test_fixture ("workspaces/version-2.deltagrind");
  g_autofree char *text = read_file (path);
  g_autoptr (DgWorkspace) workspace = parse (text, NULL);
  const DgHistoryState *history = dg_workspace_get_tab (workspace, 0)->history;
  const DgInput *summed = dg_history_state_get_input (history, 1);
  g_assert_cmpuint (dg_history_state_find (history, &history->baseline), ==, 0);
  g_assert_cmpstr (summed->paths[1], ==, "/data/shop/b2.out");
  g_assert_cmpuint (summed->merge, ==, DG_MERGE_SUM);
  g_assert_cmpuint (summed->filter.parts[0], ==, 1);
  g_assert_cmpstr (dg_workspace_get_tab (workspace, 1)->project, ==, "/data/shop/code");
  g_assert_cmpstr (dg_workspace_get_tab (workspace, 2)->request->inputs[DG_BEFORE].title, ==,
                   "1a2b3c4d");
  g_assert_true (dg_workspace_get_tab (workspace, 3)->is_suite);
  assert_is_written_as (workspace, text);
}

static void
test_in_a_linked_folder (void)
{
  g_autofree char *meant = dg_test_write_file ("real/a.out", "", -1);
  g_autofree char *beside_link = dg_test_write_file ("a.out", "", -1);
  g_autofree char *only_beside_link = dg_test_write_file ("b.out", "", -1);
  g_free (dg_test_write_file ("real/inner/w.deltagrind",
                              HEAD "[Tab 1]\n[Tab 1 Before]\nPaths=../a.out;\n"
                                   "[Tab 1 After]\nPaths=../b.out;\n",
                              -1));
  g_autofree char *link = in_folder ("link");
  g_autofree char *path = in_folder ("link/w.deltagrind");
  g_assert_no_errno (symlink ("real/inner", link));
  g_autoptr (DgWorkspace) loaded = dg_workspace_load (path, NULL);
  g_assert_true (dg_paths_are_one_file (side_path (loaded, 0, DG_BEFORE), meant));
  /* As the first release saved it. */
  g_assert_cmpstr (side_path (loaded, 0, DG_AFTER), ==, only_beside_link);

  g_autoptr (DgWorkspace) saved = new_workspace (path, beside_link, meant);
  g_assert_true (dg_workspace_save (saved, NULL));
  g_autoptr (DgWorkspace) again = dg_workspace_load (path, NULL);
  g_assert_true (dg_paths_are_one_file (side_path (again, 0, DG_BEFORE), beside_link));
  g_assert_true (dg_paths_are_one_file (side_path (again, 0, DG_AFTER), meant));
}

static void
test_changes_on_disk_are_kept (void)
{
  g_autofree char *path = dg_test_write_file ("w.deltagrind", ONE_TAB, -1);
  g_autoptr (DgWorkspace) workspace = dg_workspace_load (path, NULL);
  for (int i = 0; i < 2; i++)
    {
      g_ptr_array_add (workspace->tabs, new_tab ("/a", "/b"));
      g_assert_true (dg_workspace_save (workspace, NULL));
    }
  g_free (dg_test_write_file ("w.deltagrind", "<<<<<<< HEAD\n", -1));
  g_autoptr (GError) error = NULL;
  g_assert_false (dg_workspace_save (workspace, &error));
  g_assert_error (error, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_CHANGED);
  g_autofree char *kept = read_file (path);
  g_assert_cmpstr (kept, ==, "<<<<<<< HEAD\n");
}

static void
test_cut_at_any_byte (void)
{
  g_autofree char *text = read_version_1 ();
  for (gsize length = 0; length < strlen (text); length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DgWorkspace) workspace = dg_workspace_from_text (text, length, "/", &error);
      g_assert_true ((workspace == NULL) == (error != NULL));
    }
}

static void
test_bad_values_are_named (void)
{
  static const char *const cases[][2] = {
    { "[Other]\n", "Version" },
    { HEAD "[Tab 1]\n", "Paths" },
    { ONE_TAB "Kind=chart\n", "Kind" },
    { ONE_TAB "Normalise=factor\nFactor=nan\n", "Factor" },
    { ONE_TAB "Normalise=per-call\n", "PerCallOf" },
    { ONE_TAB "Search=\\q\\q\n", "Search" },
    { ONE_TAB "[Tab 1 After]\nPaths=b%zz;\n", "Paths" },
    { ONE_TAB "[Tab 1 After]\nParts=2;1;\n", "Parts" },
    { ONE_TAB "[Tab 1 Pairing 1]\nBefore=f;\n", "Before" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (parse (cases[i][0], &error));
      g_assert_error (error, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_INVALID);
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
}

static void
test_windows_text (void)
{
  g_autoptr (DgWorkspace) workspace =
      parse ("\xef\xbb\xbf[Deltagrind Workspace]\r\nVersion=1\r\n[Tab 1]\r\n[Tab 1 "
             "Before]\r\nPaths=a;\r\n",
             NULL);
  g_assert_cmpstr (side_path (workspace, 0, DG_BEFORE), ==, "/data/shop/a");
}

static void
test_newer_is_left_alone (void)
{
  const char *text = "[Deltagrind Workspace]\nVersion=3\n{ no key file }\n";
  g_autofree char *path = dg_test_write_file ("new.deltagrind", text, -1);
  g_autoptr (GError) error = NULL;
  g_assert_null (dg_workspace_load (path, &error));
  g_assert_error (error, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_NEWER);

  g_autoptr (DgWorkspace) workspace = new_workspace (path, "/a", "/b");
  g_assert_false (dg_workspace_save (workspace, NULL));
  g_autofree char *kept = read_file (path);
  g_assert_cmpstr (kept, ==, text);
}

static void
test_pipes_are_left_out (void)
{
  g_autoptr (DgWorkspace) workspace = new_workspace (NULL, "/a", "/dev/fd/63");
  g_ptr_array_add (workspace->tabs, new_tab ("/data/shop/b", NULL));
  g_autofree char *text = dg_workspace_to_text (workspace, "/data/shop");
  g_autoptr (DgWorkspace) read = parse (text, NULL);
  g_assert_cmpuint (read->tabs->len, ==, 1);
  g_assert_cmpstr (side_path (read, 0, DG_BEFORE), ==, "/data/shop/b");
}

static void
add_recent (DgWorkspace *recents, const char *before, const char *after)
{
  g_autoptr (DgTabState) tab = new_tab (before, after);
  g_assert_true (dg_recents_add (recents, tab));
}

static void
test_recents (void)
{
  g_autoptr (DgWorkspace) recents = dg_workspace_new ();
  add_recent (recents, "/a", NULL);
  add_recent (recents, "/a", "/b");
  add_recent (recents, "/c", "/d");
  add_recent (recents, "/b", "/a");
  g_autoptr (DgTabState) summed = new_tab ("/b", "/a");
  summed->request->inputs[DG_AFTER].merge = DG_MERGE_SUM;
  dg_recents_add (recents, summed);
  g_assert_cmpuint (recents->tabs->len, ==, 2);
  g_assert_cmpstr (side_path (recents, 0, DG_BEFORE), ==, "/b");
  for (guint i = 0; i < 2 * DG_MAX_RECENTS; i++)
    {
      g_autofree char *path = g_strdup_printf ("/%u", i);
      add_recent (recents, "/a", path);
    }
  g_assert_cmpuint (recents->tabs->len, ==, DG_MAX_RECENTS);
}

static char *
write_at (const char *name, time_t when)
{
  char *path = dg_test_write_file (name, "events: Ir\n", -1);
  g_assert_cmpint (g_utime (path, &(struct utimbuf){ when, when }), ==, 0);
  return path;
}

static void
assert_before_is (const char *first, const char *second, DgPathOrder order, const char *expected)
{
  g_autoptr (DgWorkspace) opening =
      dg_workspace_open_paths ((const char *[]){ first, second, NULL }, order, NULL);
  g_assert_cmpstr (side_path (opening, 0, DG_BEFORE), ==, expected);
}

static void
test_older_is_before (void)
{
  g_autofree char *old = write_at ("z", 1000);
  g_autofree char *after = write_at ("after", 2000);
  g_autofree char *before = write_at ("before", 2000);
  assert_before_is (after, old, DG_PATHS_OLDEST_FIRST, old);
  assert_before_is (after, old, DG_PATHS_AS_GIVEN, after);
  assert_before_is (after, before, DG_PATHS_OLDEST_FIRST, before);
}

static void
test_three_files_are_a_history (void)
{
  g_autoptr (DgWorkspace) opening = dg_workspace_open_paths (
      (const char *[]){ "/no/c", "/no/a", "/no/b", NULL }, DG_PATHS_AS_GIVEN, NULL);
  const DgHistoryState *history = dg_workspace_get_tab (opening, 0)->history;
  g_assert_cmpuint (history->entries->len, ==, 3);
  g_assert_cmpstr (dg_history_state_get_input (history, 0)->paths[0], ==, "/no/c");
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/workspace/version-1-opens-whole", test_version_1_opens_whole);
  g_test_add_func ("/workspace/cut-at-any-byte", test_cut_at_any_byte);
  g_test_add_func ("/workspace/bad-values-are-named", test_bad_values_are_named);
  g_test_add_func ("/workspace/windows-text", test_windows_text);
  g_test_add_func ("/workspace/newer-is-left-alone", test_newer_is_left_alone);
  g_test_add_func ("/workspace/version-2-opens-whole", test_version_2_opens_whole);
  g_test_add_func ("/workspace/in-a-linked-folder", test_in_a_linked_folder);
  g_test_add_func ("/workspace/changes-on-disk-are-kept", test_changes_on_disk_are_kept);
  g_test_add_func ("/workspace/pipes-are-left-out", test_pipes_are_left_out);
  g_test_add_func ("/workspace/recents", test_recents);
  g_test_add_func ("/workspace/older-is-before", test_older_is_before);
  g_test_add_func ("/workspace/three-files-are-a-history", test_three_files_are_a_history);
  return g_test_run ();
}
