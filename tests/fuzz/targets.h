/* What the fuzzer runs, and what the ordinary tests replay. docs/testing.md lists their inputs. */
#pragma once

#include "exercise.h"

typedef struct
{
  /* Also its folder in tests/fixtures/fuzz. */
  const char *name;
  /* @text has a NUL after its @length bytes. Returns whether the input was accepted. */
  gboolean (*run) (const char *text, gsize length, const DgExercise *exercise);
} DgFuzzTarget;

#define DG_N_FUZZ_TARGETS 11
extern const DgFuzzTarget dg_fuzz_targets[DG_N_FUZZ_TARGETS];

/* With @paints FALSE, only one input in a hundred is painted. */
gboolean dg_fuzz_target_run (const DgFuzzTarget *target, const void *bytes, gsize length,
                             const char *folder, gboolean paints);
