#include "analysis/history/links.h"

struct DgLinks
{
  DgMatchOptions options;
  GCancellable *cancellable;
  GMutex lock;
  /* A set of DgLink, by their two ends. */
  GHashTable *known;
};

static guint
hash_link (gconstpointer data)
{
  const DgLink *link = data;
  return g_direct_hash (link->from) * 31U + g_direct_hash (link->to);
}

static gboolean
links_equal (gconstpointer a, gconstpointer b)
{
  const DgLink *first = a;
  const DgLink *second = b;
  return first->from == second->from && first->to == second->to;
}

static void
clear_link (gpointer data)
{
  DgLink *link = data;
  dg_comparison_unref (link->from);
  dg_comparison_unref (link->to);
  g_free (link->earlier_rows);
  dg_warnings_clear (&link->warnings);
}

static void
release_link (gpointer link)
{
  g_atomic_rc_box_release_full (link, clear_link);
}

/* A pair can fold what a profile alone keeps apart. The costliest symbol then speaks for the row.
 */
static DgId
find_row_alone (const DgComparison *pair, DgId row, DgSide side, const DgComparison *alone)
{
  const DgId costliest = dg_comparison_get_costliest_symbol (pair, row, side);
  return costliest != DG_NO_ID ? alone->sides[DG_BEFORE].row_of_symbol[costliest] : DG_NO_ID;
}

static void
pair_rows (DgLink *link, const DgComparison *pair)
{
  g_autofree guint8 *taken = g_new0 (guint8, link->from->n_rows);
  for (DgId row = 0; row < pair->n_rows; row++)
    {
      const DgId from = find_row_alone (pair, row, DG_BEFORE, link->from);
      const DgId to = find_row_alone (pair, row, DG_AFTER, link->to);
      if (from == DG_NO_ID || to == DG_NO_ID || taken[from] || link->earlier_rows[to] != DG_NO_ID)
        continue;
      taken[from] = TRUE;
      link->earlier_rows[to] = from;
    }
}

static gboolean
is_own_warning (const DgComparison *pair, DgSide side, const char *message)
{
  char *const *own = dg_comparison_get_profile (pair, side)->warnings.messages;
  return own != NULL && g_strv_contains ((const char *const *) own, message);
}

static void
keep_warnings (DgLink *link, const DgComparison *pair)
{
  for (guint i = 0; i < pair->warnings.n_messages; i++)
    {
      const char *message = pair->warnings.messages[i];
      if (!is_own_warning (pair, DG_BEFORE, message) && !is_own_warning (pair, DG_AFTER, message))
        dg_warnings_add (&link->warnings, "%s", message);
    }
}

static DgLink *
make_link (const DgComparison *from, const DgComparison *to, const DgLinks *links)
{
  DgLink *link = g_atomic_rc_box_new0 (DgLink);
  link->from = dg_comparison_ref (from);
  link->to = dg_comparison_ref (to);
  link->earlier_rows = g_new (DgId, to->n_rows);
  for (DgId row = 0; row < to->n_rows; row++)
    link->earlier_rows[row] = DG_NO_ID;

  g_autoptr (GError) error = NULL;
  g_autoptr (DgComparison) pair = dg_comparison_new (dg_comparison_get_profile (from, DG_BEFORE),
                                                     dg_comparison_get_profile (to, DG_BEFORE),
                                                     &links->options, links->cancellable, &error);
  if (pair == NULL)
    {
      dg_warnings_add (&link->warnings, "%s", error->message);
      return link;
    }
  pair_rows (link, pair);
  keep_warnings (link, pair);
  link->has_inclusive = dg_comparison_has_inclusive (pair);
  return link;
}

DgLinks *
dg_links_new (const DgMatchOptions *options, GCancellable *cancellable)
{
  DgLinks *links = g_new0 (DgLinks, 1);
  dg_match_options_copy (&links->options, options);
  g_set_object (&links->cancellable, cancellable);
  g_mutex_init (&links->lock);
  links->known = g_hash_table_new_full (hash_link, links_equal, release_link, NULL);
  return links;
}

void
dg_links_free (DgLinks *links)
{
  dg_match_options_clear (&links->options);
  g_clear_object (&links->cancellable);
  g_mutex_clear (&links->lock);
  g_hash_table_unref (links->known);
  g_free (links);
}

static DgLink *
look_up (DgLinks *links, const DgLink *ends)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&links->lock);
  return g_hash_table_lookup (links->known, ends);
}

/* Takes @link. Another thread may have made the same one meanwhile, and then that one stays. */
static const DgLink *
keep (DgLinks *links, DgLink *link)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&links->lock);
  const DgLink *rival = g_hash_table_lookup (links->known, link);
  if (rival != NULL)
    release_link (link);
  else
    g_hash_table_add (links->known, link);
  return rival != NULL ? rival : link;
}

const DgLink *
dg_links_get (DgLinks *links, DgLinks *earlier, const DgComparison *from, const DgComparison *to)
{
  const DgLink ends = { .from = (DgComparison *) from, .to = (DgComparison *) to };
  DgLink *link = look_up (links, &ends);
  if (link != NULL)
    return link;

  link = earlier != NULL ? look_up (earlier, &ends) : NULL;
  return keep (links, link != NULL ? g_atomic_rc_box_acquire (link) : make_link (from, to, links));
}

const DgMatchOptions *
dg_links_get_options (const DgLinks *links)
{
  return &links->options;
}
