#include "state/request.h"

#include "model/word-list.h"
#include "readers/callgrind/run-files.h"

void
dg_input_set_path (DgInput *input, const char *path)
{
  const char *paths[] = { path, NULL };
  const DgInput whole = { .paths = path != NULL ? g_strdupv ((char **) paths) : NULL };
  dg_input_clear (input);
  *input = whole;
}

void
dg_input_copy (DgInput *copy, const DgInput *input)
{
  copy->paths = g_strdupv (input->paths);
  copy->merge = input->merge;
  dg_read_filter_copy (&copy->filter, &input->filter);
}

void
dg_input_clear (DgInput *input)
{
  g_strfreev (input->paths);
  dg_read_filter_clear (&input->filter);
  *input = (DgInput){ 0 };
}

gboolean
dg_input_equal (const DgInput *a, const DgInput *b)
{
  return dg_word_lists_equal (a->paths, b->paths) && a->merge == b->merge &&
         dg_read_filter_equal (&a->filter, &b->filter);
}

GStrv
dg_input_list_runs (const DgInput *input, GCancellable *cancellable)
{
  return input->paths != NULL ? dg_run_files_drop_siblings (input->paths, cancellable)
                              : g_new0 (char *, 1);
}

DgRequest *
dg_request_new (const char *before, const char *after)
{
  DgRequest *request = g_new0 (DgRequest, 1);
  dg_input_set_path (&request->inputs[DG_BEFORE], before);
  dg_input_set_path (&request->inputs[DG_AFTER], after);
  return request;
}

DgRequest *
dg_request_copy (const DgRequest *request)
{
  DgRequest *copy = g_new0 (DgRequest, 1);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_input_copy (&copy->inputs[side], &request->inputs[side]);
  dg_match_options_copy (&copy->match, &request->match);
  dg_measure_copy (&copy->measure, &request->measure);
  return copy;
}

void
dg_request_free (DgRequest *request)
{
  if (request == NULL)
    return;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_input_clear (&request->inputs[side]);
  dg_match_options_clear (&request->match);
  dg_measure_clear (&request->measure);
  g_free (request);
}

void
dg_request_swap_sides (DgRequest *request)
{
  const DgInput before = request->inputs[DG_BEFORE];
  request->inputs[DG_BEFORE] = request->inputs[DG_AFTER];
  request->inputs[DG_AFTER] = before;
  dg_match_options_swap_sides (&request->match);
  dg_measure_swap_sides (&request->measure);
}
