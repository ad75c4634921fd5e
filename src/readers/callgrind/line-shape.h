/* The first 64 bytes of a line as bit masks, so that its fields are found without a loop. */
#pragma once

#include "readers/callgrind/fields.h"
#include "readers/input/digits.h"

/* Bit i stands for byte i. Bits past the first newline mean nothing. */
typedef struct
{
  guint64 newlines;
  guint64 blanks;
  guint64 digits;
} DgLineShape;

DG_ALWAYS_INLINE DgLineShape
dg_line_shape_portable (const char *line)
{
  DgLineShape shape = { 0 };
  for (guint i = 0; i < 64 && shape.newlines == 0; i++)
    {
      shape.newlines |= (guint64) (line[i] == '\n') << i;
      shape.blanks |= (guint64) dg_is_blank (line[i]) << i;
      shape.digits |= (guint64) dg_is_digit (line[i]) << i;
    }
  return shape;
}

#ifdef __x86_64__
#include <immintrin.h>

#define DG_FOR_AVX2 __attribute__ ((target ("avx2,bmi,bmi2,popcnt")))

DG_FOR_AVX2 DG_ALWAYS_INLINE guint64
dg_mask_up_to (__m256i bytes, char most)
{
  return (guint32) _mm256_movemask_epi8 (
      _mm256_cmpeq_epi8 (_mm256_min_epu8 (bytes, _mm256_set1_epi8 (most)), bytes));
}

DG_FOR_AVX2 DG_ALWAYS_INLINE DgLineShape
dg_half_shape_avx2 (const char *text)
{
  const __m256i bytes = _mm256_loadu_si256 ((const __m256i_u *) text);
  return (DgLineShape){
    (guint32) _mm256_movemask_epi8 (_mm256_cmpeq_epi8 (bytes, _mm256_set1_epi8 ('\n'))),
    dg_mask_up_to (bytes, ' '),
    dg_mask_up_to (_mm256_sub_epi8 (bytes, _mm256_set1_epi8 ('0')), 9),
  };
}

DG_FOR_AVX2 DG_ALWAYS_INLINE DgLineShape
dg_line_shape_avx2 (const char *line)
{
  const DgLineShape low = dg_half_shape_avx2 (line);
  if (G_LIKELY (low.newlines != 0))
    return low;
  const DgLineShape high = dg_half_shape_avx2 (line + 32);
  return (DgLineShape){ high.newlines << 32, low.blanks | high.blanks << 32,
                        low.digits | high.digits << 32 };
}
#endif
