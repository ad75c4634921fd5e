/* The profilers whose files can be told apart. */
#pragma once

#include "model/traits.h"

typedef enum
{
  DG_PRODUCER_OTHER,
  DG_PRODUCER_CALLGRIND,
  DG_PRODUCER_CACHEGRIND,
  DG_PRODUCER_XDEBUG,
  DG_PRODUCER_PERF,
  DG_PRODUCER_FOLDED,
  DG_PRODUCER_DELTAGRIND,
} DgProducer;

const DgTraits *dg_producer_get_traits (DgProducer producer);
