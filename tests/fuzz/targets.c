#include "targets.h"

#include <glib/gstdio.h>
#include <string.h>

#include "analysis/matching/rewrite-rules.h"
#include "jobs/diff-job.h"
#include "model/hash.h"
#include "readers/read-profile.h"
#include "state/workspace/workspace.h"

#define NEXT_FILE "\n=====\n"

static char *
write_input (const char *name, const char *bytes, gsize length, const DgExercise *exercise)
{
  char *path = g_build_filename (exercise->folder, name, NULL);
  g_unlink (path);
  g_assert_true (g_file_set_contents_full (path, bytes, (gssize) length, G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));
  return path;
}

static gboolean
check_refusal (const GError *error)
{
  g_assert_nonnull (error);
  g_assert_true (g_utf8_validate (error->message, -1, NULL));
  g_assert_null (strchr (error->message, '\x1b'));
  return FALSE;
}

static gboolean
run_request (const DgRequest *request, const DgExercise *exercise)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DgComparison) comparison = dg_diff_job_compare (request, NULL, NULL, NULL, &error);
  if (comparison == NULL)
    return check_refusal (error);

  DgMeasure measure =
      comparison->saved_measure.event != NULL ? comparison->saved_measure : request->measure;
  if (measure.event == NULL && comparison->n_events > 0 && exercise->choice % 3 == 0)
    measure.event = (char *) comparison->events[exercise->choice / 3 % comparison->n_events].name;
  g_autoptr (DgDiff) diff = dg_diff_new (comparison, &measure, NULL, &error);
  if (diff == NULL)
    return check_refusal (error);
  dg_exercise_diff (diff, exercise);
  return TRUE;
}

/* One profile; or Before, then each run of After. */
static gboolean
run_profiles (const char *text, gsize length, const DgExercise *exercise)
{
  /* Such a file is for perf to read. */
  if (memmem (text, length, "PERFILE2", 8) != NULL || memmem (text, length, "2ELIFREP", 8) != NULL)
    return FALSE;

  static const char *const names[] = { "before", "after", "again", "more" };
  g_autoptr (DgRequest) request = dg_request_new (NULL, NULL);
  GStrv after = request->inputs[DG_AFTER].paths = g_new0 (char *, G_N_ELEMENTS (names));
  const char *const end = text + length;
  for (gsize i = 0; i < G_N_ELEMENTS (names) && text != NULL; i++)
    {
      const char *next = memmem (text, (gsize) (end - text), NEXT_FILE, strlen (NEXT_FILE));
      g_autofree char *path =
          write_input (names[i], text, (gsize) ((next != NULL ? next + 1 : end) - text), exercise);
      if (i == 0)
        dg_input_set (&request->inputs[DG_BEFORE], DG_INPUT_OF (path));
      else
        after[i - 1] = g_steal_pointer (&path);
      text = next != NULL ? next + strlen (NEXT_FILE) : NULL;
    }
  request->match.mode = exercise->choice % 7 == 0 ? DG_MATCH_EXACT : DG_MATCH_AUTO;
  request->match.keep_contexts = exercise->choice % 11 == 0;
  if (after[0] != NULL && exercise->choice % 13 < 3)
    request->measure.normalise = DG_NORMALISE_TOTALS;
  return run_request (request, exercise);
}

/* The records without their prefix. The checksum is made to fit, or no change would get past it. */
static gboolean
run_saved_diff (const char *text, gsize length G_GNUC_UNUSED, const DgExercise *exercise)
{
  g_autoptr (GString) file = g_string_new ("creator: deltagrind-0.1.0\nevents: Ir\n");
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);
  for (const char *end; (end = strchr (text, '\n')) != NULL; text = end + 1)
    {
      g_checksum_update (checksum, (const guchar *) text, end + 1 - text);
      g_string_append_len (g_string_append (file, "#% "), text, end + 1 - text);
    }
  g_string_append_printf (file, "#%% end %s\ntotals: 0\n", g_checksum_get_string (checksum));
  g_autofree char *path = write_input ("diff", file->str, file->len, exercise);
  g_autoptr (DgRequest) request = dg_request_new (path, NULL);
  request->match.keep_contexts = exercise->choice % 11 == 0;
  if (exercise->choice % 5 == 0)
    dg_request_swap_sides (request);
  return run_request (request, exercise);
}

/* For settings that come without profiles. */
static gboolean
run_settings (const DgMatchOptions *match, const DgMeasure *measure, const DgExercise *exercise)
{
  static const char before[] =
      "events: Ir Dr\nob=app\nfl=v1/app.c\nfn=main\n1 10 1\ncfn=walk\ncalls=2 5\n2 120 4\n"
      "cfn=caf\xc3\xa9\ncalls=3 9\n3 30\nfn=walk\n5 120 4\nfn=caf\xc3\xa9\n9 30\n";
  static const char after[] =
      "events: Ir Dr\nob=app\nfl=v2/app.c\nfn=main\n1 10 1\ncfn=walk\ncalls=4 5\n2 270\n"
      "cfn=a::tea<int>(char)\ncalls=3 9\n3 30\nfn=walk\n5 270\nfn=a::tea<int>(char)\n9 30\n";
  g_autofree char *old = write_input ("before", before, strlen (before), exercise);
  g_autofree char *new = write_input ("after", after, strlen (after), exercise);
  g_autoptr (DgRequest) request = dg_request_new (old, new);
  dg_match_options_copy (&request->match, match);
  dg_measure_copy (&request->measure, measure);
  return run_request (request, exercise);
}

/* The paths that it names are never opened. */
static gboolean
run_workspace (const char *text, gsize length, const DgExercise *exercise)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DgWorkspace) workspace = dg_workspace_from_text (text, length, "/a/b", &error);
  if (workspace == NULL)
    return check_refusal (error);

  g_autofree char *saved = dg_workspace_to_text (workspace, "/a/c");
  g_autoptr (DgWorkspace) reread = dg_workspace_from_text (saved, strlen (saved), "/a/c", &error);
  g_assert_no_error (error);
  if (workspace->tabs->len == 0)
    return TRUE;
  const DgRequest *request =
      dg_workspace_get_tab (workspace, exercise->choice % workspace->tabs->len)->request;
  if (request != NULL)
    run_settings (&request->match, &request->measure, exercise);
  return TRUE;
}

/* One rule a line. */
static gboolean
run_rules (const char *text, gsize length G_GNUC_UNUSED, const DgExercise *exercise)
{
  g_autofree char *trimmed = g_strchomp (g_strdup (text));
  g_auto (GStrv) rules = g_strsplit (trimmed, "\n", 4);
  const DgMatchOptions match = { .file_rules = rules, .function_rules = rules };
  return run_settings (&match, &(DgMeasure){ 0 }, exercise);
}

const DgFuzzTarget dg_fuzz_targets[DG_N_FUZZ_TARGETS] = {
  { "callgrind", run_profiles },  { "sampled", run_profiles },    { "saved-diff", run_saved_diff },
  { "workspace", run_workspace }, { "rules", run_rules },         { "pprof", run_profiles },
  { "v8", run_profiles },         { "speedscope", run_profiles }, { "pstats", run_profiles },
  { "massif", run_profiles },     { "dhat", run_profiles },
};

gboolean
dg_fuzz_target_run (const DgFuzzTarget *target, const void *bytes, gsize length, const char *folder,
                    gboolean paints)
{
  g_autoptr (GString) text = g_string_new_len (bytes, (gssize) length);
  const guint64 hash = dg_hash_bytes (1, text->str, length);
  /* Packing, UTF-16, escapes and rules can all spell a name that the input does not show. */
  const gboolean is_plain =
      strlen (text->str) == length && g_str_is_ascii (text->str) && target->run != run_rules;
  const DgExercise exercise = {
    .folder = folder,
    .choice = (guint32) hash,
    .paints = paints || (hash >> 32) % 100 == 0,
    .checks_words =
        is_plain && strstr (text->str, "nan") == NULL && strstr (text->str, "inf") == NULL,
  };
  return target->run (text->str, length, &exercise);
}
