#include "state/project/project.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "model/errors.h"
#include "model/plain-text.h"
#include "tools/files.h"
#include "tools/git.h"

#define VERSION 1
#define PROJECT "Project"
#define BENCHMARK "Benchmark"
#define USUAL_NAME "default"

static const char *const project_keys[] = { "Version", "Build", "Keep", NULL };
static const char *const benchmark_keys[] = {
  "Run", "Inside", "Recorder", "Cache", "DumpInstr", "Runs", NULL,
};

/* @format takes @text. */
static gboolean
fail (GError **error, const char *format, const char *text)
{
  g_autofree char *shown = dg_plain_text (text, 0);
  return dg_fail (error, DG_ERROR_BAD_OPTION, format, shown);
}

static void
free_benchmark (gpointer data)
{
  DgBenchmark *benchmark = data;
  g_free (benchmark->name);
  g_free (benchmark->run);
  g_free (benchmark->inside);
  g_free (benchmark);
}

static DgProject *
new_project (const char *checkout)
{
  DgProject *project = g_new0 (DgProject, 1);
  project->checkout = g_strdup (checkout);
  project->benchmarks = g_ptr_array_new_with_free_func (free_benchmark);
  return project;
}

void
dg_project_free (DgProject *project)
{
  g_free (project->checkout);
  g_free (project->build);
  g_strfreev (project->keep);
  g_ptr_array_unref (project->benchmarks);
  g_free (project);
}

DgProject *
dg_project_copy (const DgProject *project)
{
  DgProject *copy = new_project (project->checkout);
  copy->build = g_strdup (project->build);
  copy->keep = g_strdupv (project->keep);
  for (guint i = 0; i < project->benchmarks->len; i++)
    {
      DgBenchmark *benchmark = g_memdup2 (project->benchmarks->pdata[i], sizeof *benchmark);
      benchmark->name = g_strdup (benchmark->name);
      benchmark->run = g_strdup (benchmark->run);
      benchmark->inside = g_strdup (benchmark->inside);
      g_ptr_array_add (copy->benchmarks, benchmark);
    }
  return copy;
}

DgBenchmark *
dg_project_add_benchmark (DgProject *project, const char *name)
{
  DgBenchmark *benchmark = g_new0 (DgBenchmark, 1);
  benchmark->name = g_strdup (name != NULL ? name : USUAL_NAME);
  g_ptr_array_add (project->benchmarks, benchmark);
  return benchmark;
}

DgBenchmark *
dg_project_find_benchmark (const DgProject *project, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < project->benchmarks->len; i++)
    {
      DgBenchmark *benchmark = project->benchmarks->pdata[i];
      if (name != NULL ? g_str_equal (name, benchmark->name) : project->benchmarks->len == 1)
        return benchmark;
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", benchmark->name);
    }
  fail (error,
        names->len > 0 ? _ ("Choose one of the project’s benchmarks with --benchmark: %s")
                       : _ ("The project has no benchmark"),
        names->str);
  return NULL;
}

gboolean
dg_project_set_keep (DgProject *project, char *const *paths, GError **error)
{
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  g_autofree char *top = g_strconcat (project->checkout, "/", NULL);
  for (; paths != NULL && *paths != NULL; paths++)
    {
      g_autofree char *path = g_strstrip (g_strdup (*paths));
      g_autofree char *absolute = g_canonicalize_filename (path, project->checkout);
      if (g_str_has_prefix (absolute, top))
        g_strv_builder_add (kept, absolute + strlen (top));
      else if (*path != '\0')
        return fail (error, _ ("“%s” cannot be kept: it is not inside the checkout"), path);
    }
  g_strfreev (project->keep);
  project->keep = g_strv_builder_end (kept);
  if (project->keep[0] == NULL)
    g_clear_pointer (&project->keep, g_strfreev);
  return TRUE;
}

const char *
dg_recorder_get_id (DgRecorder recorder)
{
  static const char *const ids[DG_N_RECORDERS] = { "callgrind", "perf", "dhat" };
  return ids[recorder];
}

gboolean
dg_recorder_parse (const char *name, DgRecorder *recorder, GError **error)
{
  for (DgRecorder each = 0; each < DG_N_RECORDERS; each++)
    if (g_ascii_strcasecmp (name, dg_recorder_get_id (each)) == 0)
      {
        *recorder = each;
        return TRUE;
      }
  return fail (error, _ ("The recorder is callgrind, perf or dhat, not “%s”"), name);
}

/* As it was typed, since a backslash in a command is the shell's. NULL when it is empty. */
static char *
get_text (GKeyFile *file, const char *group, const char *key)
{
  g_autofree char *value = g_key_file_get_value (file, group, key, NULL);
  return value != NULL && *g_strstrip (value) != '\0' ? g_steal_pointer (&value) : NULL;
}

static gboolean
get_flag (GKeyFile *file, const char *group, const char *key, gboolean *flag, GError **error)
{
  g_autofree char *text = get_text (file, group, key);
  *flag = text != NULL && g_ascii_strcasecmp (text, "true") == 0;
  return text == NULL || *flag || g_ascii_strcasecmp (text, "false") == 0 ||
         fail (error, _ ("%s is true or false"), key);
}

/* A misspelt key would silently measure something else. */
static gboolean
check_keys (GKeyFile *file, const char *group, const char *const *known, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file, group, NULL, NULL);
  for (char **key = keys; *key != NULL; key++)
    if (!g_strv_contains (known, *key))
      return fail (error, _ ("there is no key “%s” in this group"), *key);
  return TRUE;
}

/* NULL for another kind of group. */
static char *
dup_benchmark_name (const char *group)
{
  if (g_str_equal (group, BENCHMARK))
    return g_strdup (USUAL_NAME);
  return g_str_has_prefix (group, BENCHMARK " ") ? g_strdup (group + strlen (BENCHMARK " ")) : NULL;
}

static gboolean
read_benchmark (DgBenchmark *benchmark, GKeyFile *file, const char *group, GError **error)
{
  g_autofree char *recorder = get_text (file, group, "Recorder");
  g_autofree char *runs = get_text (file, group, "Runs");
  guint64 n_runs = 0;
  benchmark->run = get_text (file, group, "Run");
  benchmark->inside = get_text (file, group, "Inside");
  if (!check_keys (file, group, benchmark_keys, error) ||
      !get_flag (file, group, "Cache", &benchmark->simulate_cache, error) ||
      !get_flag (file, group, "DumpInstr", &benchmark->dump_instructions, error) ||
      (recorder != NULL && !dg_recorder_parse (recorder, &benchmark->recorder, error)) ||
      (runs != NULL &&
       !g_ascii_string_to_unsigned (runs, 10, 1, DG_MOST_RECORDED_RUNS, &n_runs, error)))
    return FALSE;
  benchmark->n_runs = (guint) n_runs;
  g_autofree char *instructions = get_text (file, group, "DumpInstr");
  benchmark->skip_instructions = instructions != NULL && !benchmark->dump_instructions;
  return benchmark->run != NULL || fail (error, _ ("it needs a command, as in %s"), "Run=./bench");
}

static gboolean
read_group (DgProject *project, GKeyFile *file, const char *group, GError **error)
{
  g_autofree char *name = dup_benchmark_name (group);
  if (name != NULL)
    return read_benchmark (dg_project_add_benchmark (project, name), file, group, error);
  if (g_str_equal (group, DG_PROJECT_LIMITS))
    return TRUE;
  if (!g_str_equal (group, PROJECT))
    return fail (error, _ ("the groups are %s"), "[Project], [Benchmark NAME], [Limits]");
  g_autofree char *keep = get_text (file, group, "Keep");
  g_auto (GStrv) paths = keep != NULL ? g_strsplit (keep, ";", -1) : NULL;
  project->build = get_text (file, group, "Build");
  return check_keys (file, group, project_keys, error) &&
         dg_project_set_keep (project, paths, error);
}

static gboolean
read_file (DgProject *project, GKeyFile *file, GError **error)
{
  g_autofree char *version = get_text (file, PROJECT, "Version");
  if (version != NULL && !g_str_equal (version, G_STRINGIFY (VERSION)))
    return fail (error, _ ("version %s needs a newer Deltagrind"), version);
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  for (char **group = groups; *group != NULL; group++)
    if (!read_group (project, file, *group, error))
      {
        g_prefix_error (error, "[%s]: ", *group);
        return FALSE;
      }
  return TRUE;
}

gboolean
dg_project_file_load (GKeyFile *file, const char *path, GError **error)
{
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  g_autofree char *text = NULL;
  gsize size = 0;
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  if (!g_file_get_contents (path, &text, &size, error))
    return FALSE;
  if (strlen (text) < size)
    return fail (error, _ ("save it as %s"), "UTF-8");
  const gsize start = g_str_has_prefix (text, byte_order_mark) ? strlen (byte_order_mark) : 0;
  return g_key_file_load_from_data (file, text + start, size - start, G_KEY_FILE_KEEP_COMMENTS,
                                    error);
}

DgProject *
dg_project_load (const char *path, GError **error)
{
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *checkout = real != NULL ? dg_git_find_checkout (real) : NULL;
  if (real == NULL)
    dg_path_fail (path, error);
  else if (checkout == NULL)
    fail (error, _ ("%s is not in a git repository"), real);
  if (checkout == NULL)
    return NULL;

  g_autoptr (DgProject) project = new_project (checkout);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *file_path = g_build_filename (checkout, DG_PROJECT_FILE, NULL);
  if (dg_project_file_load (file, file_path, error) && read_file (project, file, error))
    return g_steal_pointer (&project);
  g_prefix_error (error, "%s: ", file_path);
  return NULL;
}

static void
set_text (GKeyFile *file, const char *group, const char *key, const char *value)
{
  if (value != NULL && *value != '\0')
    g_key_file_set_value (file, group, key, value);
  else
    g_key_file_remove_key (file, group, key, NULL);
}

static void
write_file (const DgProject *project, GKeyFile *file)
{
  g_autofree char *keep = project->keep != NULL ? g_strjoinv (";", project->keep) : NULL;
  g_key_file_set_integer (file, PROJECT, "Version", VERSION);
  set_text (file, PROJECT, "Build", project->build);
  set_text (file, PROJECT, "Keep", keep);

  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  for (char **group = groups; *group != NULL; group++)
    {
      g_autofree char *name = dup_benchmark_name (*group);
      if (name != NULL && dg_project_find_benchmark (project, name, NULL) == NULL)
        g_key_file_remove_group (file, *group, NULL);
    }
  for (guint i = 0; i < project->benchmarks->len; i++)
    {
      const DgBenchmark *benchmark = project->benchmarks->pdata[i];
      g_autofree char *named = g_strconcat (BENCHMARK " ", benchmark->name, NULL);
      const char *group =
          g_str_equal (benchmark->name, USUAL_NAME) && !g_key_file_has_group (file, named)
              ? BENCHMARK
              : named;
      g_autofree char *runs = g_strdup_printf ("%u", benchmark->n_runs);
      set_text (file, group, "Run", benchmark->run);
      set_text (file, group, "Inside", benchmark->inside);
      set_text (file, group, "Recorder",
                benchmark->recorder != DG_RECORDER_CALLGRIND
                    ? dg_recorder_get_id (benchmark->recorder)
                    : NULL);
      set_text (file, group, "Cache", benchmark->simulate_cache ? "true" : NULL);
      set_text (file, group, "DumpInstr",
                benchmark->skip_instructions   ? "false"
                : benchmark->dump_instructions ? "true"
                                               : NULL);
      set_text (file, group, "Runs", benchmark->n_runs > 0 ? runs : NULL);
    }
}

char *
dg_project_to_text (const DgProject *project)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  write_file (project, file);
  return g_key_file_to_data (file, NULL, NULL);
}

static gboolean
check_fits (const char *text, const char *forbidden, GError **error)
{
  if (text == NULL || strpbrk (text, forbidden) == NULL)
    return TRUE;
  return fail (error, _ ("“%s” has a line break or a character that the project file cannot hold"),
               text);
}

gboolean
dg_project_save (const DgProject *project, GError **error)
{
  gboolean fits = check_fits (project->build, "\n", error);
  for (char **path = project->keep; fits && path != NULL && *path != NULL; path++)
    fits = check_fits (*path, "\n;", error);
  for (guint i = 0; fits && i < project->benchmarks->len; i++)
    {
      const DgBenchmark *benchmark = project->benchmarks->pdata[i];
      fits = check_fits (benchmark->name, "\n\r\t[]", error) &&
             check_fits (benchmark->run, "\n", error) &&
             check_fits (benchmark->inside, "\n", error);
    }
  g_autofree char *path = g_build_filename (project->checkout, DG_PROJECT_FILE, NULL);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  if (!fits || !dg_project_file_load (file, path, error))
    return FALSE;
  write_file (project, file);
  return g_key_file_save_to_file (file, path, error);
}
