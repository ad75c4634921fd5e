#include "jobs/pictures/view-job.h"

#include "jobs/job.h"
#include "layout/views/graph-candidates.h"
#include "layout/views/graph-dot.h"
#include "render/views/graph-labels.h"

DgView *
dg_view_job_run (const DgDiff *diff, const DgViewOptions *options, DgSize room,
                 const char *font_family, GCancellable *cancellable, GError **error)
{
  if (options->kind != DG_VIEW_GRAPH || dg_view_check_calls (diff) != DG_BLANK_NOT)
    return dg_view_new (diff, options, NULL);

  g_autoptr (GPtrArray) candidates = dg_graph_candidates_new (diff, options, room);
  dg_graphs_measure (candidates, diff->deltas, options->style, font_family);
  if (!dg_dot_lay_out (candidates, cancellable, error))
    return NULL;
  return dg_view_new (diff, options, dg_graph_candidates_steal_best (candidates, room));
}

typedef struct
{
  DgDiff *diff;
  DgViewOptions options;
  DgSize room;
  char *font_family;
} Input;

static void
free_input (gpointer data)
{
  Input *input = data;
  dg_diff_unref (input->diff);
  g_free (input->font_family);
  g_free (input);
}

static gpointer
run (gpointer data, GCancellable *cancellable, GError **error)
{
  const Input *input = data;
  return dg_view_job_run (input->diff, &input->options, input->room, input->font_family,
                          cancellable, error);
}

void
dg_view_job_start (const DgDiff *diff, const DgViewOptions *options, DgSize room,
                   const char *font_family, GCancellable *cancellable, GAsyncReadyCallback callback,
                   gpointer user_data)
{
  Input *input = g_new (Input, 1);
  *input = (Input){ dg_diff_ref (diff), *options, room, g_strdup (font_family) };
  dg_job_start (run, input, free_input, (GDestroyNotify) dg_view_unref, cancellable, callback,
                user_data);
}
