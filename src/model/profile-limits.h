/* What one profile may hold. Input past a limit is refused; docs/formats.md lists them. */
#pragma once

#include <glib.h>

#define DG_MAX_LINE_BYTES ((gsize) 16 << 20)
#define DG_MAX_EVENTS 512U
#define DG_MAX_SYMBOLS 4000000U
#define DG_MAX_NAMES 8000000U
#define DG_MAX_NAME_BYTES ((gsize) 640 << 20)
#define DG_MAX_PARTS 1000000U
/* Rows times events, in each of the tables of lines, call sites and stack frames. */
#define DG_MAX_COST_CELLS ((gsize) 64 << 20)
/* The frames of one stack times the events, which count as eight at least. */
#define DG_MAX_STACK_CELLS 8000000U
#define DG_MAX_TEXT_BYTES ((guint64) 64 << 30)
/* For formats whose tables refer to each other, and so are held until the file ends. */
#define DG_MAX_HELD_BYTES ((gsize) 1 << 30)
#define DG_MAX_HELD_ENTRIES 16000000U
/* Real profiles pack 5 to 200 times. The ratio only counts past the first bytes. */
#define DG_FREELY_PACKED_BYTES ((guint64) 256 << 20)
#define DG_MAX_PACKING_RATIO 1000U
