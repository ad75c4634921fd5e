#include "model/id-groups.h"
#include "model/huge-pages.h"

static DgId
key_of (const DgId *first_key, gsize stride, guint32 item)
{
  return *(const DgId *) (const void *) ((const char *) first_key + item * stride);
}

void
dg_id_groups_init (DgIdGroups *groups, guint32 n_groups, const DgId *first_key, gsize stride,
                   guint32 n_items)
{
  /* Counts stand two places up, so that filling moves each start into its place. */
  guint32 *starts = dg_dense_new0 (guint32, (gsize) n_groups + 2);
  for (guint32 item = 0; item < n_items; item++)
    {
      const DgId key = key_of (first_key, stride, item);
      if (key != DG_NO_ID)
        starts[key + 2]++;
    }
  for (guint32 group = 0; group < n_groups; group++)
    starts[group + 2] += starts[group + 1];

  groups->starts = starts;
  groups->ids = g_new (DgId, (gsize) starts[n_groups + 1] + 1);
  for (guint32 item = 0; item < n_items; item++)
    {
      const DgId key = key_of (first_key, stride, item);
      if (key != DG_NO_ID)
        groups->ids[starts[key + 1]++] = item;
    }
}

void
dg_id_groups_clear (DgIdGroups *groups)
{
  g_clear_pointer (&groups->starts, g_free);
  g_clear_pointer (&groups->ids, g_free);
}
