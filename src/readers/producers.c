#include "readers/producers.h"

#include <glib/gi18n.h>

#include "model/profile.h"
#include "readers/formats.h"

static const DgTraits producers[] = {
  [DG_PRODUCER_CALLGRIND] = { "callgrind", "Callgrind", .is_exact = TRUE, .marks_contexts = TRUE },
  [DG_PRODUCER_CACHEGRIND] = { "cachegrind", "Cachegrind", .is_exact = TRUE, .splits_by_file = TRUE,
                               .lacks_objects = TRUE, .pools_unnamed_code = TRUE },
  [DG_PRODUCER_XDEBUG] = { "xdebug", "Xdebug", .units = { { "Time", "us" }, { "Memory", "B" } } },
  [DG_PRODUCER_PERF] = { "perf", "perf", .units = { { "cpu-clock", "ns" }, { "task-clock", "ns" } },
                         .is_sampled = TRUE },
  [DG_PRODUCER_FOLDED] = { "folded", N_ ("a stack sampler"), .is_sampled = TRUE,
                           .lacks_objects = TRUE },
  [DG_PRODUCER_DELTAGRIND] = { "deltagrind", .is_saved_diff = TRUE },
};

const DgTraits *
dg_producer_get_traits (DgProducer producer)
{
  return producer == DG_PRODUCER_OTHER ? &dg_no_traits : &producers[producer];
}

const DgTraits *
dg_formats_find_traits (const char *id)
{
  for (gsize i = 0; i < G_N_ELEMENTS (producers); i++)
    if (g_strcmp0 (producers[i].id, id) == 0)
      return &producers[i];
  return &dg_no_traits;
}
