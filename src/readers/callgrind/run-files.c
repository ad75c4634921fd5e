#include "readers/callgrind/run-files.h"

#include <glib/gi18n.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "model/id-map.h"
#include "model/plain-text.h"
#include "readers/input/line-reader.h"
#include "readers/input/profile-stream.h"

#define MOST_HEADER_LINES 16
#define LACKS_START                                                                                \
  N_ ("%s: earlier dumps of this run are not beside it, so their costs are left out")

typedef struct
{
  char *path;
  /* From its name; 0 where the name has none. */
  guint64 dump;
  guint64 thread;
  /* From its header. The pid is 0 for what is no dump of Callgrind's. */
  guint64 pid;
  guint64 part;
  char *command;
  gboolean is_empty;
  gint64 modified_usec;
} Member;

static void
clear_member (gpointer data)
{
  Member *member = data;
  g_free (member->path);
  g_free (member->command);
}

static void
read_header (Member *member, GCancellable *cancellable)
{
  g_autoptr (DgProfileStream) stream =
      dg_profile_stream_open (member->path, NULL, cancellable, NULL);
  member->is_empty = stream == NULL || dg_profile_stream_get_head (stream).length == 0;
  if (stream == NULL)
    return;
  member->modified_usec = dg_profile_stream_get_file (stream)->modified_usec;
  g_auto (DgLineReader) lines = { .stream = G_INPUT_STREAM (stream), .cancellable = cancellable };
  DgSpan text;
  for (int i = 0;
       i < MOST_HEADER_LINES && member->part == 0 && dg_line_reader_read_line (&lines, &text, NULL);
       i++)
    {
      const char *line = text.text;
      if (g_str_has_prefix (line, "pid:"))
        member->pid = g_ascii_strtoull (line + strlen ("pid:"), NULL, 10);
      else if (g_str_has_prefix (line, "part:"))
        member->part = g_ascii_strtoull (line + strlen ("part:"), NULL, 10);
      else if (g_str_has_prefix (line, "cmd:") && member->command == NULL)
        member->command = g_strdup (line);
    }
}

const char *
dg_path_get_packing_suffix (const char *path)
{
  static const char *const suffixes[] = { ".gz", ".xz", ".zst" };
  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (g_str_has_suffix (path, suffixes[i]))
      return suffixes[i];
  return "";
}

/* Listing a folder for each of its files would be quadratic, so this looks first. */
static gboolean
may_have_siblings (const char *stem, const char *suffix)
{
  static const char *const endings[] = { ".1", ".2", "-01", "-02", ".1-01" };
  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *path = g_strconcat (stem, endings[i], suffix, NULL);
      if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
        return TRUE;
    }
  return FALSE;
}

static guint64
take_numbered (const char **ending, char mark)
{
  if ((*ending)[0] != mark || !g_ascii_isdigit ((*ending)[1]))
    return 0;
  char *end;
  const guint64 number = g_ascii_strtoull (*ending + 1, &end, 10);
  *ending = end;
  return number;
}

static void
collect_siblings (GArray *members, const char *stem, const char *suffix, GCancellable *cancellable)
{
  g_autofree char *folder = g_path_get_dirname (stem);
  g_autofree char *base = g_path_get_basename (stem);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      if (!g_str_has_prefix (name, base))
        continue;
      const char *ending = name + strlen (base);
      Member member = { .dump = take_numbered (&ending, '.') };
      member.thread = take_numbered (&ending, '-');
      if ((member.dump == 0 && member.thread == 0) || strcmp (ending, suffix) != 0)
        continue;
      member.path = g_strconcat (stem, name + strlen (base), NULL);
      if (g_file_test (member.path, G_FILE_TEST_IS_REGULAR))
        read_header (&member, cancellable);
      /* In "callgrind.out.123" the number is a pid, and not that of the part. */
      if ((member.pid != 0 && (member.dump == 0 || member.dump == member.part)) ||
          (member.is_empty && member.thread != 0))
        g_array_append_val (members, member);
      else
        clear_member (&member);
    }
}

static gint
compare_members (gconstpointer a, gconstpointer b)
{
  const Member *first = a;
  const Member *second = b;
  if (first->part != second->part)
    return first->part < second->part ? -1 : 1;
  return (first->thread > second->thread) - (first->thread < second->thread);
}

/* The file that says which run is meant: the first thread's last dump, else the newest. */
static const Member *
choose_reference (const GArray *members)
{
  const Member *best = NULL;
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);
      if (member->is_empty)
        continue;
      if (member->dump == 0 && member->thread == 1)
        return member;
      if (best == NULL || member->modified_usec >= best->modified_usec)
        best = member;
    }
  return best;
}

static gboolean
is_of_run (const Member *member, const Member *reference)
{
  /* A full disk leaves such a file, and the reader has to say that a thread is missing. */
  if (member->is_empty)
    return TRUE;
  if (member->pid != reference->pid || g_strcmp0 (member->command, reference->command) != 0)
    return FALSE;
  /* In a container every run has the same pid, so a longer run leaves dumps that look right. */
  if (reference->dump == 0 && member->dump != 0)
    return member->part < reference->part;
  return member->dump != 0 || (reference->thread != 0 && member->part == reference->part);
}

static void
add_siblings (GStrvBuilder *paths, const char *path, const char *stem, const char *suffix,
              GCancellable *cancellable)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  g_array_set_clear_func (members, clear_member);
  Member own = { .path = g_strdup (path) };
  read_header (&own, cancellable);
  if (own.pid != 0 || own.is_empty)
    collect_siblings (members, stem, suffix, cancellable);
  g_array_sort (members, compare_members);

  const Member *reference = own.is_empty ? choose_reference (members) : &own;
  for (guint i = 0; reference != NULL && i < members->len; i++)
    if (is_of_run (&g_array_index (members, Member, i), reference))
      g_strv_builder_add (paths, g_array_index (members, Member, i).path);
  clear_member (&own);
}

GStrv
dg_run_files_find (const char *path, GCancellable *cancellable)
{
  const char *suffix = dg_path_get_packing_suffix (path);
  g_autofree char *stem = g_strndup (path, strlen (path) - strlen (suffix));
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  if (strcmp (path, "-") != 0 && g_file_test (path, G_FILE_TEST_IS_REGULAR) &&
      may_have_siblings (stem, suffix))
    add_siblings (paths, path, stem, suffix, cancellable);
  g_strv_builder_add (paths, path);
  return g_strv_builder_end (paths);
}

/* The same under any name. */
static char *
dup_file_key (const char *path)
{
  struct stat status;
  if (stat (path, &status) != 0)
    return g_strdup (path);
  return g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino);
}

GStrv
dg_run_files_drop_siblings (char *const *paths, GCancellable *cancellable)
{
  if (paths[0] == NULL || paths[1] == NULL)
    return g_strdupv ((GStrv) paths);

  g_autoptr (GHashTable) siblings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (gsize i = 0; paths[i] != NULL && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_auto (GStrv) run = dg_run_files_find (paths[i], cancellable);
      for (gsize file = 0; run[file + 1] != NULL; file++)
        g_hash_table_add (siblings, dup_file_key (run[file]));
    }

  g_autoptr (GStrvBuilder) left = g_strv_builder_new ();
  gboolean has_any = FALSE;
  for (gsize i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *key = dup_file_key (paths[i]);
      if (g_hash_table_contains (siblings, key))
        continue;
      g_strv_builder_add (left, paths[i]);
      has_any = TRUE;
    }
  /* Links can make each of them another's dump. */
  if (!has_any)
    g_strv_builder_add (left, paths[0]);
  return g_strv_builder_end (left);
}

gboolean
dg_part_ends_run (const DgPart *part)
{
  return g_str_equal (part->trigger, "Program termination");
}

void
dg_run_files_check (DgProfile *profile, const char *path)
{
  if (!profile->traits->marks_contexts || profile->n_parts == 0)
    return;
  g_autofree char *name = dg_plain_text (path, 0);
  g_auto (DgIdMap) dumps = { 0 };
  for (guint32 i = 0; i < profile->n_parts; i++)
    dg_id_map_add (&dumps, (guint64) profile->parts[i].dump, i);
  const DgPart *last = &profile->parts[profile->n_parts - 1];
  const gboolean has_ended = last->trigger[0] == '\0' || dg_part_ends_run (last);
  const gboolean lacks_start =
      has_ended && last->trigger[0] != '\0' && last->dump > (gint64) dumps.size;
  const gboolean is_one_dump = dumps.size == 1 && profile->n_files == 1;
  profile->lacks_dumps = is_one_dump && (!has_ended || lacks_start);
  if (!has_ended && !profile->damaged && !is_one_dump)
    {
      dg_warnings_add (
          &profile->warnings,
          _ ("%s: the run’s last dump is missing: the program is still running, or was killed"),
          name);
      profile->damaged = TRUE;
    }
  else if (lacks_start)
    {
      dg_warnings_add (&profile->warnings, _ (LACKS_START), name);
      profile->damaged |= !is_one_dump;
    }
}

static gboolean
has_whole_run (DgProfile *const *pieces, guint n_pieces, gint64 pid)
{
  g_auto (DgIdMap) dumps = { 0 };
  gint64 last = 0;
  for (guint i = 0; i < n_pieces; i++)
    for (guint32 k = 0; k < pieces[i]->n_parts; k++)
      {
        const DgPart *part = &pieces[i]->parts[k];
        if (part->pid == pid)
          dg_id_map_add (&dumps, (guint64) part->dump, k);
        last = part->pid == pid && dg_part_ends_run (part) ? part->dump : last;
      }
  return last > 0 && last == (gint64) dumps.size;
}

void
dg_run_files_check_sum (DgProfile *sum, DgProfile *const *pieces, guint n_pieces)
{
  g_autoptr (GHashTable) void_warnings =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < n_pieces; i++)
    {
      if (!pieces[i]->lacks_dumps)
        continue;
      if (!has_whole_run (pieces, n_pieces, pieces[i]->parts[0].pid))
        return;
      g_autofree char *name = dg_plain_text (pieces[i]->files[0].path, 0);
      g_hash_table_add (void_warnings, g_strdup_printf (_ (LACKS_START), name));
    }
  g_auto (DgWarnings) all = sum->warnings;
  sum->warnings = (DgWarnings){ 0 };
  sum->lacks_dumps = FALSE;
  for (guint i = 0; i < all.n_messages; i++)
    if (!g_hash_table_contains (void_warnings, all.messages[i]))
      dg_warnings_add (&sum->warnings, "%s", all.messages[i]);
}
