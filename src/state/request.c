#include "state/request.h"

#include "model/word-list.h"
#include "readers/callgrind/run-files.h"

void
dg_input_set (DgInput *input, const DgInput *other)
{
  DgInput copy = { .paths = dg_input_is_empty (other) ? NULL : g_strdupv (other->paths),
                   .merge = other->merge,
                   .debug_files = g_strdupv (other->debug_files),
                   .title = g_strdup (other->title),
                   .detail = g_strdup (other->detail) };
  dg_source_location_set (&copy.source, other->source.folder, other->source.revision);
  dg_read_filter_copy (&copy.filter, &other->filter);
  dg_input_clear (input);
  *input = copy;
}

DgInput *
dg_input_dup (const DgInput *input)
{
  DgInput *copy = g_new0 (DgInput, 1);
  dg_input_set (copy, input);
  return copy;
}

void
dg_input_free (DgInput *input)
{
  dg_input_clear (input);
  g_free (input);
}

void
dg_input_clear (DgInput *input)
{
  g_strfreev (input->paths);
  g_strfreev (input->debug_files);
  dg_read_filter_clear (&input->filter);
  g_free (input->title);
  g_free (input->detail);
  dg_source_location_clear (&input->source);
  *input = (DgInput){ 0 };
}

gboolean
dg_input_equal (const DgInput *a, const DgInput *b)
{
  return dg_word_lists_equal (a->paths, b->paths) && a->merge == b->merge &&
         dg_word_lists_equal (a->debug_files, b->debug_files) &&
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
  dg_input_set (&request->inputs[DG_BEFORE], DG_INPUT_OF (before));
  dg_input_set (&request->inputs[DG_AFTER], DG_INPUT_OF (after));
  return request;
}

DgRequest *
dg_request_copy (const DgRequest *request)
{
  DgRequest *copy = g_new0 (DgRequest, 1);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_input_set (&copy->inputs[side], &request->inputs[side]);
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
