/* Callgrind marks recursion among real calls. With inlined ones, the call graph has to tell it.
 *
 * For each function, two questions about a symbol: is there a path to it through the function, and
 * is there one that avoids it? A bit for each of 64 functions answers them in one walk. */
#include <string.h>

#include "model/inlined/activations.h"

#define BATCH 64

typedef struct
{
  guint64 through;
  guint64 around;
  gboolean is_queued;
} Paths;

/* That a call is made inside a function. */
typedef struct
{
  DgId function;
  DgId call;
} Passage;

typedef struct
{
  DgActivation *activations;
  guint32 n_symbols;
  const DgRealCall *calls;
  DgIdGroups calls_from;
  /* Per symbol. */
  guint8 *is_called;
  Paths *paths;
  /* Per call: the functions of the batch that it is made in. */
  guint64 *inside;
  /* A ring of symbols. */
  DgId *queue;
} Graph;

static void
spread (const Graph *graph)
{
  gsize n_queued = 0;
  for (DgId symbol = 0; symbol < graph->n_symbols; symbol++)
    {
      const gboolean is_root = !graph->is_called[symbol];
      graph->paths[symbol] = (Paths){ 0, is_root ? G_MAXUINT64 : 0, is_root };
      if (is_root)
        graph->queue[n_queued++] = symbol;
    }
  for (gsize next = 0; next < n_queued; next++)
    {
      const DgId caller = graph->queue[next % graph->n_symbols];
      graph->paths[caller].is_queued = FALSE;
      const Paths from = graph->paths[caller];
      const DgIdList calls = dg_id_groups_get (&graph->calls_from, caller);
      for (const DgId *call = calls.ids; call < calls.ids + calls.n; call++)
        {
          Paths *to = &graph->paths[graph->calls[*call].callee];
          const guint64 through = to->through | from.through | graph->inside[*call];
          const guint64 around = to->around | (from.around & ~graph->inside[*call]);
          if (through == to->through && around == to->around)
            continue;
          if (!to->is_queued)
            graph->queue[n_queued++ % graph->n_symbols] = graph->calls[*call].callee;
          *to = (Paths){ through, around, TRUE };
        }
    }
}

/* A function that goes straight on in a real symbol of its own is one activation. */
static GArray *
list_passages (const Graph *graph, guint32 n_calls)
{
  GArray *passages = g_array_new (FALSE, FALSE, sizeof (Passage));
  for (DgId call = 0; call < n_calls; call++)
    {
      const DgId caller = graph->calls[call].caller;
      for (DgId id = caller; id != DG_NO_ID; id = graph->activations[id].parent)
        {
          const Passage passage = { graph->activations[id].function, call };
          if (passage.function != DG_NO_ID &&
              (id != caller ||
               passage.function != graph->activations[graph->calls[call].callee].function))
            g_array_append_val (passages, passage);
        }
    }
  return passages;
}

/* Only a function that makes calls can be on a path. */
static void
judge_batch (const Graph *graph, const DgId *functions, guint n, const GArray *passages,
             const DgIdGroups *passages_of, const DgIdGroups *activations_of)
{
  for (guint bit = 0; bit < n; bit++)
    {
      const DgIdList ids = dg_id_groups_get (passages_of, functions[bit]);
      for (guint32 i = 0; i < ids.n; i++)
        graph->inside[g_array_index (passages, Passage, ids.ids[i]).call] |= (guint64) 1 << bit;
    }
  spread (graph);
  for (guint bit = 0; bit < n; bit++)
    {
      const DgIdList ids = dg_id_groups_get (activations_of, functions[bit]);
      for (guint32 i = 0; i < ids.n; i++)
        {
          DgActivation *activation = &graph->activations[ids.ids[i]];
          const Paths *paths = &graph->paths[activation->host];
          /* No path at all leads into a cycle that was running before the counting began. */
          if ((paths->through | paths->around) == 0 || (paths->through & paths->around) >> bit & 1)
            activation->nesting = DG_NESTS_AT_TIMES;
          else if (paths->through >> bit & 1)
            activation->nesting = DG_NESTS_ALWAYS;
        }
    }
}

static void
judge_paths (const Graph *graph, guint32 n_activations, guint32 n_functions, guint32 n_calls)
{
  g_autoptr (GArray) passages = list_passages (graph, n_calls);
  if (passages->len == 0)
    return;
  g_auto (DgIdGroups) passages_of = { 0 };
  g_auto (DgIdGroups) activations_of = { 0 };
  dg_id_groups_init (&passages_of, n_functions, &g_array_index (passages, Passage, 0).function,
                     sizeof (Passage), passages->len);
  dg_id_groups_init (&activations_of, n_functions, &graph->activations->function,
                     sizeof (DgActivation), n_activations);
  for (DgId function = 0; function < n_functions;)
    {
      DgId batch[BATCH];
      guint n = 0;
      for (; function < n_functions && n < BATCH; function++)
        if (dg_id_groups_get (&passages_of, function).n > 0)
          batch[n++] = function;
      memset (graph->inside, 0, n_calls * sizeof *graph->inside);
      judge_batch (graph, batch, n, passages, &passages_of, &activations_of);
    }
}

void
dg_activations_find_nesting (GArray *activations, guint32 n_symbols, guint32 n_functions,
                             const GArray *calls)
{
  g_autofree guint8 *is_called = g_new0 (guint8, (gsize) n_symbols + 1);
  g_autofree Paths *paths = g_new (Paths, (gsize) n_symbols + 1);
  g_autofree DgId *queue = g_new (DgId, (gsize) n_symbols + 1);
  g_autofree guint64 *inside = g_new (guint64, (gsize) calls->len + 1);
  g_autofree DgId *hosts = g_new (DgId, (gsize) calls->len + 1);
  DgActivation *all = (DgActivation *) (void *) activations->data;
  Graph graph = { all,    n_symbols, (const DgRealCall *) (const void *) calls->data,
                  { 0 },  is_called, paths,
                  inside, queue };
  for (DgId call = 0; call < calls->len; call++)
    {
      hosts[call] = all[graph.calls[call].caller].host;
      is_called[graph.calls[call].callee] |= hosts[call] != graph.calls[call].callee;
    }
  dg_id_groups_init (&graph.calls_from, n_symbols, hosts, sizeof *hosts, calls->len);
  judge_paths (&graph, activations->len, n_functions, calls->len);
  dg_id_groups_clear (&graph.calls_from);

  for (DgId id = n_symbols; id < activations->len; id++)
    for (DgId above = all[id].parent; above != DG_NO_ID; above = all[above].parent)
      if (all[above].function == all[id].function)
        all[id].nesting = DG_NESTS_ALWAYS;
}
