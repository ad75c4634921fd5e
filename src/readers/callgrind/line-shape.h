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

/* Adds the @n numbers of @line to @sums, which has room for four more. @starts has a bit for the
 * first digit of each. None has more than eight, and a blank follows it. */
typedef void (*DgAddFieldsFunc) (DgCost *sums, const char *line, guint64 starts, guint32 n);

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

/* Eight bytes from each of the next two starts. Past the last, they are from byte 64. */
DG_FOR_AVX2 DG_ALWAYS_INLINE __m128i
dg_load_two_fields (const char *line, guint64 *starts)
{
  const __m128i first = _mm_loadu_si64 (line + _tzcnt_u64 (*starts));
  const __m128i second = _mm_loadu_si64 (line + _tzcnt_u64 (_blsr_u64 (*starts)));
  *starts = _blsr_u64 (_blsr_u64 (*starts));
  return _mm_unpacklo_epi64 (first, second);
}

/* As dg_digits_read(), in each quarter, for the digits before its first blank. */
DG_FOR_AVX2 DG_ALWAYS_INLINE __m256i
dg_read_four_numbers (__m256i bytes)
{
  const __m256i blanks = _mm256_cmpgt_epi8 (_mm256_set1_epi8 ('0'), bytes);
  const __m256i digits =
      _mm256_andnot_si256 (blanks, _mm256_sub_epi64 (blanks, _mm256_set1_epi64x (1)));
  const __m256i spare_bits =
      _mm256_sad_epu8 (_mm256_andnot_si256 (digits, _mm256_set1_epi8 (8)), _mm256_setzero_si256 ());
  const __m256i ones =
      _mm256_sllv_epi64 (_mm256_and_si256 (bytes, _mm256_set1_epi8 (15)), spare_bits);
  const __m256i pairs = _mm256_maddubs_epi16 (ones, _mm256_set1_epi16 (256 + 10));
  const __m256i fours = _mm256_madd_epi16 (pairs, _mm256_set1_epi32 (65536 + 100));
  return _mm256_add_epi64 (_mm256_mul_epu32 (fours, _mm256_set1_epi64x (10000)),
                           _mm256_srli_epi64 (fours, 32));
}

/* Four at a time, so that the processor seldom has to guess how many a line has. */
DG_FOR_AVX2 DG_ALWAYS_INLINE void
dg_add_fields_avx2 (DgCost *sums, const char *line, guint64 starts, guint32 n)
{
  guint32 i = 0;
  do
    {
      const __m128i low = dg_load_two_fields (line, &starts);
      const __m256i numbers =
          dg_read_four_numbers (_mm256_set_m128i (dg_load_two_fields (line, &starts), low));
      const __m256i wanted =
          _mm256_cmpgt_epi64 (_mm256_set1_epi64x (n - i), _mm256_setr_epi64x (0, 1, 2, 3));
      __m256i_u *to = (__m256i_u *) (sums + i);
      _mm256_storeu_si256 (
          to, _mm256_add_epi64 (_mm256_loadu_si256 (to), _mm256_and_si256 (numbers, wanted)));
    }
  while ((i += 4) < n);
}
#endif
