#include "state/suite/benchmark-file.h"

#include <string.h>

#include "readers/callgrind/run-files.h"
#include "readers/formats.h"
#include "readers/input/profile-stream.h"

/* Some of these would pass for profiles: Memcheck's trees are in Callgrind's format. */
static const char *const other_endings[] = {
  ".log", ".md", ".svg", ".xtree", ".xleak", ".bb.out", ".pc.out",
};

static gboolean
is_number (const char *text)
{
  return text[0] != '\0' && text[strspn (text, "0123456789")] == '\0';
}

static gboolean
says_nothing (const char *word)
{
  return g_str_equal (word, "callgrind") || g_str_equal (word, "out");
}

static char *
take_version (char *name)
{
  char *dot = strrchr (name, '.');
  if (dot == NULL || !(g_str_equal (dot, ".old") || g_str_has_prefix (dot, ".base@")))
    return g_strdup ("");
  *dot = '\0';
  return g_strdup (dot + 1);
}

/* Gives the process id that the file states, or 0. */
static guint64
examine (DgBenchmarkFile *file, const char *name, GCancellable *cancellable)
{
  g_auto (GStrv) run = dg_run_files_find (file->path, cancellable);
  g_autoptr (DgProfileStream) stream = dg_profile_stream_open (run[0], NULL, cancellable, NULL);
  const DgSpan head = stream != NULL ? dg_profile_stream_get_head (stream) : (DgSpan){ "", 0 };
  const DgFormat *format = head.length > 0 ? dg_formats_detect (head, NULL) : NULL;
  g_autofree char *words = g_strconcat (".", name, ".", NULL);
  file->is_profile = (format != NULL && format->detect (head)) || run[1] != NULL ||
                     strstr (words, ".callgrind.") != NULL ||
                     strstr (words, ".cachegrind.") != NULL ||
                     (head.length == 0 && strstr (words, ".out.") != NULL) ||
                     g_file_test (file->path, G_FILE_TEST_IS_DIR);
  const char *pid = g_strstr_len (head.text, (gssize) head.length, "\npid: ");
  g_autofree char *line = pid != NULL ? g_strndup (pid, head.text + head.length - pid) : NULL;
  return line != NULL ? g_ascii_strtoull (line + strlen ("\npid: "), NULL, 10) : 0;
}

static void
add_word (GString *text, const char *word)
{
  g_string_append_printf (text, "%s%s", text->len > 0 ? "." : "", word);
}

/* gungraun calls a file after its folder, which need not be said twice. */
static char *
join_name (const char *within, const char *stem)
{
  g_autofree char *folder = g_path_get_basename (within);
  if (stem[0] == '\0' || g_str_equal (folder, stem))
    return g_strdup (within[0] != '\0' ? within : "callgrind");
  return g_build_filename (within, stem, NULL);
}

static void
set_names (DgBenchmarkFile *file, const char *within, const char *name, guint64 pid)
{
  g_auto (GStrv) words = g_strsplit (name, ".", -1);
  g_autoptr (GString) literal = g_string_new (NULL);
  g_autoptr (GString) bare = g_string_new (NULL);
  GString *piece = g_string_new (NULL);
  const gboolean is_gungrauns = g_str_has_suffix (name, ".out");
  gboolean follows_pid = FALSE;
  for (guint i = 0; words[i] != NULL; i++)
    {
      char *word = words[i];
      char *dash = strrchr (word, '-');
      g_autofree char *stem = dash != NULL ? g_strndup (word, dash - word) : NULL;
      if (i > 0 && stem != NULL && is_number (dash + 1) &&
          (is_number (stem) || says_nothing (stem)))
        {
          add_word (piece, dash);
          *dash = '\0';
        }
      if (says_nothing (word))
        continue;
      const gboolean is_numeric = i > 0 && is_number (word);
      follows_pid =
          is_numeric && (follows_pid || (pid != 0 && g_ascii_strtoull (word, NULL, 10) == pid));
      const gboolean varies =
          follows_pid || (is_gungrauns && literal->len > 0 && (word[0] == 't' || word[0] == 'p') &&
                          is_number (word + 1) && !g_str_has_suffix (within, word));
      add_word (is_numeric || varies ? piece : bare, word);
      if (!varies)
        add_word (literal, word);
    }
  file->literal_name = join_name (within, literal->str);
  file->name = join_name (within, bare->str);
  file->piece = g_string_free (piece, FALSE);
}

/* gungraun runs these beside Callgrind. Their bytes must not meet a gate on instructions. */
static gboolean
is_extra_tool_of_gungraun (const char *name, const char *within)
{
  if (!g_str_has_prefix (name, "dhat.") && !g_str_has_prefix (name, "massif."))
    return FALSE;
  g_autofree char *folder = g_path_get_basename (within);
  g_autofree char *stem = g_strconcat (".", folder, ".", NULL);
  return g_str_has_prefix (strchr (name, '.'), stem);
}

DgBenchmarkFile *
dg_benchmark_file_new (const char *path, const char *within, GCancellable *cancellable)
{
  g_autofree char *name = g_path_get_basename (path);
  name[strlen (name) - strlen (dg_path_get_packing_suffix (name))] = '\0';
  g_autofree char *version = take_version (name);
  for (gsize i = 0; i < G_N_ELEMENTS (other_endings); i++)
    if (g_str_has_suffix (name, other_endings[i]))
      return NULL;
  if (is_extra_tool_of_gungraun (name, within))
    return NULL;
  DgBenchmarkFile *file = g_new0 (DgBenchmarkFile, 1);
  file->path = g_strdup (path);
  file->version = g_steal_pointer (&version);
  set_names (file, within, name, examine (file, name, cancellable));
  return file;
}

void
dg_benchmark_file_free (DgBenchmarkFile *file)
{
  g_free (file->path);
  g_free (file->literal_name);
  g_free (file->name);
  g_free (file->piece);
  g_free (file->version);
  g_free (file);
}
