#include "writers/project-json.h"

void
dg_json_commit (DgJson *json, const DgCommit *commit)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (commit->time);
  g_autofree char *date = time != NULL ? g_date_time_format_iso8601 (time) : NULL;
  dg_json_string (json, "commit", commit->is_snapshot ? NULL : commit->id);
  dg_json_string (json, "subject", commit->subject);
  dg_json_string (json, "date", commit->is_snapshot ? NULL : date);
}

static void
write_tries (DgJson *json, const GArray *tries)
{
  static const char *const verdicts[] = { "good", "bad", "skipped" };
  dg_json_begin_array (json, "steps");
  for (guint i = 0; i < tries->len; i++)
    {
      const DgTry *try = &g_array_index (tries, DgTry, i);
      dg_json_begin_object (json, NULL);
      dg_json_commit (json, try->commit);
      dg_json_int_or_null (json, "total", try->problem == NULL, try->total);
      dg_json_int_or_null (json, "cost", try->problem == NULL, try->cost);
      dg_json_string (json, "verdict", verdicts[try->verdict]);
      dg_json_string (json, "problem", try->problem);
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
}

void
dg_json_bisection (DgJson *json, const DgBisection *bisection)
{
  static const char *const outcomes[] = { "found", "no-change", "hidden", "spread" };
  dg_json_begin_object (json, "bisect");
  dg_json_string (json, "outcome", outcomes[bisection->outcome]);
  dg_json_string (json, "commit", bisection->candidates->len == 1 ? bisection->shown.to->id : NULL);
  dg_json_begin_array (json, "candidates");
  for (guint i = 0; i < bisection->candidates->len; i++)
    dg_json_string (json, NULL, ((const DgCommit *) bisection->candidates->pdata[i])->id);
  dg_json_end_array (json);
  write_tries (json, bisection->tries);
  dg_json_begin_array (json, "changes");
  for (guint i = 0; i < bisection->steps->len; i++)
    {
      const DgCommitStep *step = &g_array_index (bisection->steps, DgCommitStep, i);
      dg_json_begin_object (json, NULL);
      dg_json_string (json, "from", step->from->id);
      dg_json_string (json, "to", step->to->id);
      dg_json_int (json, "commits", step->n_commits);
      dg_json_int (json, "delta", dg_commit_step_get_delta (step));
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
  dg_json_end_object (json);
}
