/* A stable sort of ids, in time linear in the size of their keys. */
#pragma once

#include "model/basics.h"

/* The 64 bits of @id's key at @depth, which counts from 0. It is only asked for where ids tie at
 * all lesser depths. Sets @more if the key goes on, which must be alike for equal keys. */
typedef guint64 (*DgSortKeyFunc) (DgId id, gsize depth, gboolean *more, gconstpointer data);

void dg_sort_by_key (DgId *ids, guint32 n_ids, DgSortKeyFunc get_key, gconstpointer data);

/* A key that ascends with the number. */
guint64 dg_key_from_number (double number);

typedef const char *(*DgTextFunc) (DgId id, gconstpointer data);

/* Ignores ASCII case. Empty texts come last in either direction. */
void dg_sort_by_text (DgId *ids, guint32 n_ids, DgTextFunc get_text, gboolean descending,
                      gconstpointer data);
