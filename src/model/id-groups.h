/* Items grouped by a key, in two flat arrays: the symbols of each row, the calls of each caller. */
#pragma once

#include "model/basics.h"

typedef struct
{
  const DgId *ids;
  guint32 n;
} DgIdList;

typedef struct
{
  guint32 *starts;
  DgId *ids;
} DgIdGroups;

/* Item i has the key at (char *) first_key + i * stride, so keys may be a field of an array of
 * structs. Items with the key DG_NO_ID are left out; the rest stay in ascending order. */
void dg_id_groups_init (DgIdGroups *groups, guint32 n_groups, const DgId *first_key, gsize stride,
                        guint32 n_items);
void dg_id_groups_clear (DgIdGroups *groups);

static inline DgIdList
dg_id_groups_get (const DgIdGroups *groups, DgId key)
{
  return (DgIdList){ groups->ids + groups->starts[key],
                     groups->starts[key + 1] - groups->starts[key] };
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgIdGroups, dg_id_groups_clear)
