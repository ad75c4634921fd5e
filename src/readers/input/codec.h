/* Turns packed or re-encoded bytes into plain ones, a piece at a time. */
#pragma once

#include <glib.h>

/* A step moves both buffers past what it used and what it wrote. */
typedef struct
{
  const guint8 *in;
  gsize n_in;
  guint8 *out;
  gsize n_out;
  /* No input follows @in. */
  gboolean is_last;
} DgCodecBuffers;

typedef enum
{
  /* It stands in the middle of something, so the input must not end here. */
  DG_CODEC_MIDWAY,
  DG_CODEC_AT_BOUNDARY,
  DG_CODEC_CORRUPT,
  DG_CODEC_NO_MEMORY,
} DgCodecStatus;

typedef struct
{
  const char *name;
  gboolean unpacks;
  gboolean (*recognises) (const guint8 *head, gsize length);
  /* The state for the other functions; NULL when there is no memory for it. */
  gpointer (*start) (void);
  /* Needs room for at least four bytes. */
  DgCodecStatus (*step) (gpointer state, DgCodecBuffers *buffers);
  void (*finish) (gpointer state);
} DgCodec;

extern const DgCodec dg_codec_gzip;
extern const DgCodec dg_codec_xz;
extern const DgCodec dg_codec_zstd;
extern const DgCodec dg_codec_utf16_le;
extern const DgCodec dg_codec_utf16_be;
/* For lines that end in a carriage return alone. */
extern const DgCodec dg_codec_carriage_returns;

static inline void
dg_codec_buffers_advance (DgCodecBuffers *buffers, gsize n_used, gsize n_written)
{
  buffers->in += n_used;
  buffers->n_in -= n_used;
  buffers->out += n_written;
  buffers->n_out -= n_written;
}
