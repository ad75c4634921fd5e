#include "model/commit.h"

#include "model/plain-text.h"

#define MOST_SUBJECT_CHARS 60

DgCommit *
dg_commit_new (const DgCommit *values)
{
  DgCommit *commit = g_atomic_rc_box_new (DgCommit);
  *commit = *values;
  commit->id = g_strdup (values->id);
  commit->tree = g_strdup (values->tree);
  commit->parents = g_strdupv (values->parents);
  commit->subject = dg_plain_text (values->subject, 0);
  return commit;
}

DgCommit *
dg_commit_ref (const DgCommit *commit)
{
  return g_atomic_rc_box_acquire ((DgCommit *) commit);
}

static void
clear_commit (gpointer data)
{
  DgCommit *commit = data;
  g_free (commit->id);
  g_free (commit->tree);
  g_strfreev (commit->parents);
  g_free (commit->subject);
}

void
dg_commit_unref (DgCommit *commit)
{
  g_atomic_rc_box_release_full (commit, clear_commit);
}

GPtrArray *
dg_commit_list_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dg_commit_unref);
}

char *
dg_commit_dup_name (const DgCommit *commit)
{
  return commit->is_snapshot ? g_strdup (commit->subject)
                             : g_strndup (commit->id, DG_SHORT_ID_CHARS);
}

char *
dg_commit_dup_detail (const DgCommit *commit)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (commit->time);
  if (commit->is_snapshot || time == NULL)
    return NULL;
  g_autofree char *date = g_date_time_format (time, "%F");
  g_autofree char *subject = dg_plain_text (commit->subject, MOST_SUBJECT_CHARS);
  return g_strchomp (g_strjoin (" ", date, subject, NULL));
}

char *
dg_commit_dup_label (const DgCommit *commit)
{
  g_autofree char *name = dg_commit_dup_name (commit);
  g_autofree char *detail = dg_commit_dup_detail (commit);
  return g_strjoin (" ", name, detail, NULL);
}
