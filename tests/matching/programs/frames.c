/* Packs and checks network frames, with the help of frames-crc.c. */
#include <stdio.h>

#include "frames-crc.h"

#define APART __attribute__ ((noinline))
#define FRAME_BYTES 96

static APART void
prepare (unsigned char *frame, unsigned number)
{
  for (unsigned i = 0; i < FRAME_BYTES; i++)
    frame[i] = (unsigned char) (number * 13 + i * i);
}

static APART unsigned
count_escapes (const unsigned char *frame, unsigned char escape)
{
  unsigned count = 0;
  for (unsigned i = 0; frame[i] != 0 && i + 1 < FRAME_BYTES; i++)
    count += frame[i] == escape;
  return count;
}

int
main (void)
{
  unsigned sum = 0;
  for (unsigned number = 0; number < 600; number++)
    {
      unsigned char frame[FRAME_BYTES];
      prepare (frame, number);
      sum += count_escapes (frame, 0x7e) + frame_crc (frame, FRAME_BYTES);
    }
  printf ("%u\n", sum);
  return 0;
}
