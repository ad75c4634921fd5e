/* Decides which loop of one side is which of the other. */
#pragma once

#include "analysis/source/annotated-file.h"

/* Gives @file, whose flows have their loops, a DgLoopPair for each, the largest change first. */
void dg_pair_loops (DgAnnotatedFile *file);
