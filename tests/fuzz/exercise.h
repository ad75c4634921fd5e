/* Takes a diff through all that a user can do with it, and aborts on a broken promise. */
#pragma once

#include "analysis/diff.h"

typedef struct
{
  /* For scratch files. */
  const char *folder;
  /* Picks the event, the function, the order and so on. */
  guint32 choice;
  /* Also paints, and runs dot, which takes a hundred times as long as the rest. */
  gboolean paints;
  /* No name in the input could be taken for "nan" or "inf". */
  gboolean checks_words;
} DgExercise;

void dg_exercise_diff (const DgDiff *diff, const DgExercise *exercise);
