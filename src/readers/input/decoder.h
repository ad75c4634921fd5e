/* Converters for the ways in which a file is packed or re-encoded, told by its first bytes. */
#pragma once

#include <gio/gio.h>

#include "readers/input/span.h"

/* For gzip, xz or zstd, or else NULL. It takes several members in a row and checks their checksums.
 * Data that ends midway is G_IO_ERROR_PARTIAL_INPUT. Where a file is packed more than once, @outer
 * is the first of its unpackers, which must outlive this one. */
GConverter *dg_decoder_new_for_packing (DgSpan head, GConverter *outer);
/* For UTF-16, or for lines that end in a carriage return alone, or else NULL. */
GConverter *dg_decoder_new_for_text (DgSpan head);
