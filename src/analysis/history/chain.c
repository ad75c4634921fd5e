#include "analysis/history/chain.h"

#include "analysis/matching/name-keys.h"

#include "model/id-map.h"
#include "model/recorded-path.h"

typedef struct
{
  const DgComparison *alone;
  DgId *function_of_row;
} Member;

/* The last function of some name to have gone missing. */
typedef struct
{
  /* DG_NO_ID when namesakes went missing together, so that the name does not tell which is back. */
  DgId function;
  guint32 last_point;
} Absentee;

struct DgChain
{
  DgLinks *links;
  DgLinks *earlier;

  /* The profile being appended, which is number @point, and the two before it. */
  Member current;
  Member previous;
  Member before_previous;
  guint32 point;

  /* Per function: the last point that has it. */
  GArray *last_points;
  /* An Absentee for each string of @keys. */
  DgStringPool *keys;
  GArray *absentees;
  GString *scratch;
  DgNameKeys name_keys;
};

DgChain *
dg_chain_new (DgLinks *links, DgLinks *earlier)
{
  DgChain *chain = g_new0 (DgChain, 1);
  chain->links = links;
  chain->earlier = earlier;
  chain->last_points = g_array_new (FALSE, FALSE, sizeof (guint32));
  chain->keys = dg_string_pool_new ();
  chain->absentees = g_array_new (FALSE, FALSE, sizeof (Absentee));
  chain->scratch = g_string_new (NULL);
  dg_name_keys_init (&chain->name_keys);
  return chain;
}

void
dg_chain_free (DgChain *chain)
{
  g_free (chain->current.function_of_row);
  g_free (chain->previous.function_of_row);
  g_free (chain->before_previous.function_of_row);
  g_array_unref (chain->last_points);
  dg_string_pool_free (chain->keys);
  g_array_unref (chain->absentees);
  g_string_free (chain->scratch, TRUE);
  dg_name_keys_clear (&chain->name_keys);
  g_free (chain);
}

static guint32
get_last_point (const DgChain *chain, DgId function)
{
  return g_array_index (chain->last_points, guint32, function);
}

static gboolean
is_assigned (const DgChain *chain, DgId row)
{
  return chain->current.function_of_row[row] != DG_NO_ID;
}

static void
assign (DgChain *chain, DgId row, DgId function)
{
  chain->current.function_of_row[row] = function;
  g_array_index (chain->last_points, guint32, function) = chain->point;
}

/* What names @row in any profile, or DG_NO_ID where an equal name would be no evidence. */
static DgId
intern_key (DgChain *chain, const DgRow *row)
{
  const char *name = row->full_name[DG_BEFORE];
  dg_name_keys_parse (&chain->name_keys, name);
  if (dg_links_get_options (chain->links)->mode == DG_MATCH_EXACT)
    g_string_printf (chain->scratch, "%s\t%s\t%s", name, row->file, row->object);
  else if (chain->name_keys.traits.kind != DG_NAME_PLAIN || dg_name_is_unknown (name))
    return DG_NO_ID;
  else
    g_string_printf (chain->scratch, "%s\t%s", chain->name_keys.identity->str,
                     dg_recorded_path_get_name (row->file));

  const DgId key = dg_string_pool_intern (chain->keys, chain->scratch->str, chain->scratch->len);
  const Absentee nobody = { DG_NO_ID, DG_NO_ID };
  while (chain->absentees->len <= key)
    g_array_append_val (chain->absentees, nobody);
  return key;
}

/* Carries on the functions that were last seen in @from, which is the point @from_point. */
static const DgLink *
follow_link (DgChain *chain, const Member *from, guint32 from_point)
{
  const DgLink *link =
      dg_links_get (chain->links, chain->earlier, from->alone, chain->current.alone);
  for (DgId row = 0; row < chain->current.alone->n_rows; row++)
    {
      if (is_assigned (chain, row) || link->earlier_rows[row] == DG_NO_ID)
        continue;
      const DgId function = from->function_of_row[link->earlier_rows[row]];
      if (get_last_point (chain, function) == from_point)
        assign (chain, row, function);
    }
  return link;
}

static void
resume_by_name (DgChain *chain)
{
  const DgComparison *alone = chain->current.alone;
  /* The one new row of each key. It is n_rows, which is no row, where there are several. */
  g_auto (DgIdMap) row_of_key = { 0 };
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (DgId));
  for (DgId row = 0; row < alone->n_rows; row++)
    {
      const DgId key = is_assigned (chain, row) ? DG_NO_ID : intern_key (chain, &alone->rows[row]);
      if (key == DG_NO_ID)
        continue;
      if (dg_id_map_add (&row_of_key, key, row) == row)
        g_array_append_val (keys, key);
      else
        dg_id_map_set (&row_of_key, key, alone->n_rows);
    }

  for (guint i = 0; i < keys->len; i++)
    {
      const DgId key = g_array_index (keys, DgId, i);
      const DgId row = dg_id_map_get (&row_of_key, key);
      const Absentee *absentee = &g_array_index (chain->absentees, Absentee, key);
      if (row < alone->n_rows && absentee->function != DG_NO_ID &&
          get_last_point (chain, absentee->function) == absentee->last_point)
        assign (chain, row, absentee->function);
    }
}

/* Whether one function went missing in the previous profile and another is new in this one. */
static gboolean
may_bridge (const DgChain *chain)
{
  const Member *from = &chain->before_previous;
  gboolean has_missing = FALSE;
  for (DgId row = 0; row < from->alone->n_rows && !has_missing; row++)
    has_missing = get_last_point (chain, from->function_of_row[row]) == chain->point - 2;
  for (DgId row = 0; row < chain->current.alone->n_rows && has_missing; row++)
    if (!is_assigned (chain, row))
      return TRUE;
  return FALSE;
}

static void
note_absentees (DgChain *chain)
{
  const Member *from = &chain->previous;
  const guint32 last_point = chain->point - 1;
  for (DgId row = 0; row < from->alone->n_rows; row++)
    {
      const DgId function = from->function_of_row[row];
      if (get_last_point (chain, function) != last_point)
        continue;
      const DgId key = intern_key (chain, &from->alone->rows[row]);
      if (key == DG_NO_ID)
        continue;
      Absentee *absentee = &g_array_index (chain->absentees, Absentee, key);
      *absentee =
          (Absentee){ absentee->last_point == last_point ? DG_NO_ID : function, last_point };
    }
}

static void
start_new_functions (DgChain *chain)
{
  for (DgId row = 0; row < chain->current.alone->n_rows; row++)
    if (!is_assigned (chain, row))
      {
        chain->current.function_of_row[row] = chain->last_points->len;
        g_array_append_val (chain->last_points, chain->point);
      }
}

DgChainStep
dg_chain_append (DgChain *chain, const DgComparison *alone)
{
  g_free (chain->before_previous.function_of_row);
  chain->before_previous = chain->previous;
  chain->previous = chain->current;
  chain->current = (Member){ alone, g_new (DgId, alone->n_rows) };
  for (DgId row = 0; row < alone->n_rows; row++)
    chain->current.function_of_row[row] = DG_NO_ID;

  const DgLink *link =
      chain->point >= 1 ? follow_link (chain, &chain->previous, chain->point - 1) : NULL;
  if (chain->point >= 2)
    resume_by_name (chain);
  if (chain->point >= 2 && may_bridge (chain))
    follow_link (chain, &chain->before_previous, chain->point - 2);
  if (chain->point >= 1)
    note_absentees (chain);
  start_new_functions (chain);
  chain->point++;
  return (DgChainStep){ chain->current.function_of_row, chain->last_points->len, link };
}
