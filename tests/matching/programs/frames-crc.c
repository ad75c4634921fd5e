/* A CRC that goes bit by bit, or with CHANGED by table. prepare() has a namesake in frames.c. */
#include "frames-crc.h"

static unsigned table[256];

static inline unsigned
shift_byte (unsigned crc)
{
  for (int bit = 0; bit < 8; bit++)
    crc = (crc >> 1) ^ (0xedb88320U & -(crc & 1));
  return crc;
}

static __attribute__ ((noinline)) void
prepare (void)
{
  for (unsigned i = 0; i < 256; i++)
    table[i] = shift_byte (i);
}

__attribute__ ((noinline)) unsigned
frame_crc (const unsigned char *bytes, unsigned length)
{
  unsigned crc = ~0U;
  if (table[1] == 0)
    prepare ();
  for (unsigned i = 0; i < length; i++)
#ifdef CHANGED
    crc = (crc >> 8) ^ table[(crc ^ bytes[i]) & 0xff];
#else
    crc = shift_byte (crc ^ bytes[i]);
#endif
  return ~crc;
}
