/* How a piece of a report should stand out. */
#pragma once

#include "model/basics.h"

typedef enum
{
  DG_TONE_PLAIN,
  DG_TONE_BOLD,
  /* What is secondary, did not change, or is within the noise. */
  DG_TONE_FAINT,
  DG_TONE_SLOWER,
  DG_TONE_FASTER,
} DgTone;

static inline DgTone
dg_tone_for_delta (DgCost delta, gboolean is_noise)
{
  if (delta == 0 || is_noise)
    return DG_TONE_FAINT;
  return delta > 0 ? DG_TONE_SLOWER : DG_TONE_FASTER;
}

/* 1 for slower, -1 for faster, else 0. */
static inline int
dg_tone_get_direction (DgTone tone)
{
  return (tone == DG_TONE_SLOWER) - (tone == DG_TONE_FASTER);
}
