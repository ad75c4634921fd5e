#include "readers/sampled/sampled.h"

#include "readers/sampled/folded.h"
#include "readers/sampled/perf-data.h"
#include "readers/sampled/perf-script.h"

gboolean
dg_sampled_detect (const char *head, gsize length)
{
  const DgSpan span = { head, length };
  return dg_perf_data_detect (span) || dg_perf_script_detect (span) || dg_folded_detect (span);
}

gboolean
dg_sampled_read (DgTextInput *input, DgProfileBuilder *builder, const DgReadOptions *options,
                 GError **error)
{
  DgSpan head;
  head.text = dg_text_input_peek (input, &head.length, error);
  if (head.text == NULL)
    return FALSE;

  DgProfileFacts *facts = dg_profile_builder_get_facts (builder);
  facts->has_call_counts = FALSE;
  facts->callees_are_exact = TRUE;
  if (dg_perf_data_detect (head))
    return dg_perf_data_read (input, builder, options, error);
  if (dg_perf_script_detect (head))
    return dg_perf_script_read (input, builder, options->filter, error);
  return dg_folded_read (input, builder, options->filter, error);
}
