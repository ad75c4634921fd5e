#pragma once

#include "model/traits.h"
#include "model/warnings.h"

/* What a reader sets directly. Strings come from dg_profile_builder_keep(). */
typedef struct
{
  const DgTraits *traits;
  const char *creator;
  const char *command;
  gboolean has_call_counts;
  gboolean has_instructions;
  /* Every callee is named in full, so one without a body is a function that cost nothing. */
  gboolean callees_are_exact;
  /* The calls to a function come together, and not those that it makes. Set before the first. */
  gboolean lists_callers;
  gboolean damaged;
  gboolean lacks_dumps;
  DgWarnings warnings;
} DgProfileFacts;
