/* Interned strings: equal text has one id, and ids count up in order of first use. */
#pragma once

#include "model/basics.h"

typedef struct DgStringPool DgStringPool;

/* Every pool starts with "". */
#define DG_EMPTY_STRING 0U

DgStringPool *dg_string_pool_new (void);
void dg_string_pool_free (DgStringPool *pool);

/* Bytes that are not UTF-8 are read as Latin-1, so every string in a pool is valid UTF-8.
 * Control characters stay: whoever prints a string escapes it. */
DgId dg_string_pool_intern (DgStringPool *pool, const char *text, gsize length);
/* For a loop that will look @text up a few turns later: in a large pool, that mostly waits for
 * memory. */
void dg_string_pool_expect (const DgStringPool *pool, const char *text, gsize length);
#define DG_STRINGS_AHEAD 8U
/* DG_NO_ID when @text is absent. */
DgId dg_string_pool_find (const DgStringPool *pool, const char *text, gsize length);
/* Valid, and at the same address, for as long as the pool lives. */
const char *dg_string_pool_get (const DgStringPool *pool, DgId id);
gsize dg_string_pool_get_length (const DgStringPool *pool, DgId id);
guint32 dg_string_pool_get_size (const DgStringPool *pool);
/* The memory that the text takes. */
gsize dg_string_pool_get_bytes (const DgStringPool *pool);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgStringPool, dg_string_pool_free)
