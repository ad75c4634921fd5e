#include "readers/formats.h"

#include <glib/gi18n.h>

#include "readers/foreign-files.h"

/* The first to recognise a file reads it, so formats with a sure mark come before loose ones. */
static const DgFormat *const formats[] = {
  &dg_format_perf_data,   &dg_format_pstats, &dg_format_pprof,  &dg_format_dhat,
  &dg_format_speedscope,  &dg_format_v8,     &dg_format_massif, &dg_format_callgrind,
  &dg_format_perf_script, &dg_format_folded,
};

const DgFormat *
dg_formats_detect (DgSpan head, GError **error)
{
  const char *refusal = NULL;
  for (gsize i = 0; refusal == NULL && i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->detect (head))
      return formats[i];
    /* No earlier, as a profile's names can hold the marks of a foreign file. */
    else if (formats[i] == &dg_format_callgrind)
      refusal = dg_foreign_file_describe (head);
  /* Its "events:" line can come after any amount of other text. */
  if (refusal == NULL && dg_span_is_text (head))
    return &dg_format_callgrind;
  g_set_error_literal (error, DG_ERROR, DG_ERROR_NOT_A_PROFILE,
                       refusal != NULL ? refusal : _ ("this is binary data, not a profile"));
  return NULL;
}

const DgTraits *
dg_formats_find_traits (const char *id)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    for (gsize k = 0; k < formats[i]->n_traits; k++)
      if (g_strcmp0 (formats[i]->traits[k].id, id) == 0)
        return &formats[i]->traits[k];
  return &dg_no_traits;
}
