/* Pairs PLT stubs by the function that they lead to. A new import moves each onto its neighbour's
 * address, so their addresses look unmoved when they are not. */
#include "analysis/matching/call-graph.h"
#include "analysis/matching/code-role.h"
#include "analysis/matching/matcher.h"

/* A stub takes this many instructions on its first call, and fewer after that. */
#define MOST_COST_PER_CALL 8

/* Callgrind finds no object for the sections that hold the stubs. */
static gboolean
may_be_stub (const DgFunction *function)
{
  return function->partner == DG_NO_ID && function->name->traits.kind == DG_NAME_ADDRESS &&
         function->object.text[0] == '\0' && function->calls > 0 &&
         function->self / function->calls <= MOST_COST_PER_CALL;
}

/* Its one callee besides the loader's resolver, or DG_NO_ID. */
static DgId
find_target (const DgMatcherSide *side, const DgCallGraph *graph, DgId stub)
{
  const DgIdList edges = dg_call_graph_get_edges (graph, stub, DG_TO_CALLEES);
  DgId target = DG_NO_ID;
  for (guint32 i = 0; i < edges.n; i++)
    {
      const DgId id = dg_call_graph_get_edge (graph, edges.ids[i])->ends[DG_TO_CALLEES];
      const DgFunction *callee = &side->functions[id];
      if (dg_role_of_function (callee->name->full, callee->file.text, callee->object.text,
                               DG_ROLE_PROGRAM) == DG_ROLE_TRAMPOLINE)
        continue;
      if (target != DG_NO_ID)
        return DG_NO_ID;
      target = id;
    }
  return target;
}

/* Each object has stubs of its own, so that of the callers is part of the key. */
static guint64
get_target_key (DgMatcher *matcher, DgSide side, const DgFunction *function, gconstpointer graphs)
{
  const DgMatcherSide *own = &matcher->sides[side];
  const DgCallGraph *graph = (const DgCallGraph *) graphs + side;
  const DgId stub = (DgId) (function - own->functions);
  const DgId target = may_be_stub (function) ? find_target (own, graph, stub) : DG_NO_ID;
  if (target == DG_NO_ID || own->functions[target].partner == DG_NO_ID)
    return 0;

  const DgIdList callers = dg_call_graph_get_edges (graph, stub, DG_TO_CALLERS);
  DgId program = DG_NO_ID;
  for (guint32 i = 0; i < callers.n; i++)
    program = MIN (
        program, own->functions[dg_call_graph_get_edge (graph, callers.ids[i])->ends[DG_TO_CALLERS]]
                     .program);
  return dg_matcher_mix_key (side == DG_BEFORE ? target : own->functions[target].partner, program);
}

static void
pair_stubs (DgMatcher *matcher, DgId before, DgId after, gconstpointer graphs G_GNUC_UNUSED)
{
  const gboolean stayed = dg_matcher_get (matcher, DG_BEFORE, before)->name ==
                          dg_matcher_get (matcher, DG_AFTER, after)->name;
  dg_matcher_pair (matcher, before, after,
                   (DgEvidence){ .reason = stayed ? DG_REASON_SAME_ADDRESS : DG_REASON_NAMELESS });
}

void
dg_matcher_pair_stubs (DgMatcher *matcher)
{
  g_autofree guint8 *before = g_new0 (guint8, matcher->sides[DG_BEFORE].n_functions + 1);
  g_autofree guint8 *after = g_new0 (guint8, matcher->sides[DG_AFTER].n_functions + 1);
  guint8 *const wanted[DG_N_SIDES] = { before, after };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      gboolean has_any = FALSE;
      for (guint i = 0; i < matcher->sides[side].open->len; i++)
        {
          const DgId id = dg_matcher_get_open (matcher, side, i);
          wanted[side][id] = (guint8) may_be_stub (dg_matcher_get (matcher, side, id));
          has_any |= wanted[side][id];
        }
      if (!has_any)
        return;
    }

  DgCallGraph graphs[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_call_graph_init (&graphs[side], matcher, side, wanted[side]);
  dg_matcher_find_unique (matcher, get_target_key, pair_stubs, graphs);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_call_graph_clear (&graphs[side]);
}
