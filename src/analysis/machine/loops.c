/* A loop is a set of instructions that all lead to each other. Without the edges to its header,
 * those that still do are its inner loops. Unlike dominators, this also finds loops with several
 * ways in, which optimisers make. */
#include "analysis/machine/loops.h"

#include "analysis/source/annotated-file.h"
#include "model/cycles.h"
#include "model/recorded-path.h"

/* Deeper loops count as part of the one around them. */
#define MAX_DEPTH 12

typedef struct
{
  const DgFlow *flow;
  /* The first loop of the depth that is searched for inner ones, or DG_NO_ID for the function. */
  DgId first;
} Level;

static DgId
follow_edge (DgId id, gconstpointer data)
{
  const Level *level = data;
  const DgEdge *edge = dg_flow_get_edge (level->flow, id);
  const DgId loop = level->flow->steps[edge->to].loop;
  const gboolean is_open =
      level->first == DG_NO_ID ||
      (loop != DG_NO_ID && loop >= level->first && loop == level->flow->steps[edge->from].loop &&
       edge->to != dg_flow_get_loop (level->flow, loop)->header);
  return is_open ? edge->to : DG_NO_ID;
}

static gboolean
is_in (const DgFlow *flow, DgId step, DgId loop)
{
  DgId own = flow->steps[step].loop;
  while (own != DG_NO_ID && own > loop)
    own = dg_flow_get_loop (flow, own)->parent;
  return own == loop;
}

/* The header is the way in that ran most. The function's own start has no edge to it. */
static void
choose_headers (DgFlow *flow, DgId first)
{
  g_autofree guint8 *is_entry = g_new0 (guint8, (gsize) flow->n + 1);
  for (DgId id = 0; id < flow->edges->len; id++)
    {
      const DgEdge *edge = dg_flow_get_edge (flow, id);
      is_entry[edge->to] |= flow->steps[edge->from].loop != flow->steps[edge->to].loop;
    }
  for (DgId i = 0; i < flow->n; i++)
    {
      if (flow->steps[i].loop == DG_NO_ID || flow->steps[i].loop < first)
        continue;
      DgId *header = &dg_flow_get_loop (flow, flow->steps[i].loop)->header;
      if (*header == DG_NO_ID || is_entry[i] > is_entry[*header] ||
          (is_entry[i] == is_entry[*header] && flow->steps[i].times > flow->steps[*header].times))
        *header = i;
    }
}

static void
add_loops (DgFlow *flow, const Level *level)
{
  guint32 n = 0;
  g_autofree DgId *cycles = dg_find_cycles (flow->n, &flow->edges_from, follow_edge, level, &n);
  for (DgId id = 0; id < flow->edges->len; id++)
    {
      const DgId from = dg_flow_get_edge (flow, id)->from;
      if (follow_edge (id, level) == from && cycles[from] == DG_NO_ID)
        cycles[from] = n++;
    }

  const DgId first = flow->loops->len;
  g_array_set_size (flow->loops, first + n);
  for (DgId i = 0; i < flow->n; i++)
    if (cycles[i] != DG_NO_ID)
      {
        const DgId parent = flow->steps[i].loop;
        flow->steps[i].loop = first + cycles[i];
        *dg_flow_get_loop (flow, first + cycles[i]) =
            (DgLoop){ .header = DG_NO_ID, .parent = parent, .pair = DG_NO_ID };
        if (parent != DG_NO_ID)
          dg_flow_get_loop (flow, parent)->has_inner = TRUE;
      }
  choose_headers (flow, first);
}

/* What its instructions ran and no edge within it explains came from outside. */
static void
count_entries (DgFlow *flow)
{
  for (DgId i = 0; i < flow->n; i++)
    for (DgId id = flow->steps[i].loop; id != DG_NO_ID; id = dg_flow_get_loop (flow, id)->parent)
      dg_flow_get_loop (flow, id)->entries =
          dg_cost_add (dg_flow_get_loop (flow, id)->entries, flow->steps[i].times);
  for (DgId e = 0; e < flow->edges->len; e++)
    {
      const DgEdge *edge = dg_flow_get_edge (flow, e);
      for (DgId id = flow->steps[edge->to].loop; id != DG_NO_ID;)
        {
          DgLoop *loop = dg_flow_get_loop (flow, id);
          if (is_in (flow, edge->from, id))
            loop->entries = edge->count == DG_UNKNOWN_COUNT || edge->count > loop->entries
                                ? DG_UNKNOWN_COUNT
                                : loop->entries - edge->count;
          id = loop->parent;
        }
    }
}

/* A loop is named after the first line that decides whether it goes on, as long as that is the
 * user's: an iterator from a library decides for every loop. */
static guint64
rank_as_place (const DgFlow *flow, DgId i, gboolean decides)
{
  const DgFlowStep *step = &flow->steps[i];
  if (step->source == NULL)
    return 0;
  const guint rank =
      1 + 4U * !dg_recorded_path_is_foreign (dg_annotated_file_get_path (step->source_file)) +
      2U * (decides != FALSE) + (step->source_file->own != FALSE);
  const DgAnnotatedLine *first = dg_annotated_file_get_line (step->source_file, 0);
  return dg_id_pair (rank, G_MAXUINT32 - (guint32) (step->source - first));
}

/* What the measuring of one loop keeps between its instructions. */
typedef struct
{
  guint64 place_rank;
  guint32 n_exits;
  DgId exit;
} Survey;

static void
measure_step (DgFlow *flow, DgId i, Survey *surveys)
{
  const DgId own = flow->steps[i].loop;
  const DgCodeLine *code = &flow->code[i];
  DgLoop *loop = dg_flow_get_loop (flow, own);
  /* A self record comes first. Its count has the instructions of a PLT stub, as the cost does. */
  loop->instructions = dg_cost_add (loop->instructions, code->records[0].summed);
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    loop->costs[metric] = dg_cost_add (
        loop->costs[metric], dg_cost_records_sum (code->records, code->n_records, metric));

  gboolean decides = FALSE;
  const DgIdList edges = dg_id_groups_get (&flow->edges_from, i);
  for (guint32 e = 0; e < edges.n; e++)
    {
      const DgId to = dg_flow_get_edge (flow, edges.ids[e])->to;
      decides |= !is_in (flow, to, own) || (to <= i && edges.n > 1);
      for (DgId id = own; id != DG_NO_ID && !is_in (flow, to, id);
           id = dg_flow_get_loop (flow, id)->parent)
        {
          surveys[id].n_exits++;
          surveys[id].exit = i;
        }
    }
  const guint64 rank = rank_as_place (flow, i, decides);
  if (rank > surveys[own].place_rank)
    {
      surveys[own].place_rank = rank;
      loop->place = i;
    }
}

/* With two conditions, the second can follow the way out, while the body comes before it. */
static gboolean
has_only_tests_after (const DgFlow *flow, DgId id, DgId way_out)
{
  gboolean has_body = FALSE;
  for (DgId i = 0; i < flow->n; i++)
    if (flow->steps[i].source != flow->steps[way_out].source && is_in (flow, i, id))
      {
        if (i < dg_flow_get_loop (flow, id)->header || i > way_out)
          return FALSE;
        has_body = TRUE;
      }
  return has_body;
}

/* Whether the only way out is a test that comes before the body, and so runs once more than it. */
static gboolean
tests_first (const DgFlow *flow, const DgLoop *loop, const Survey *survey)
{
  if (survey->n_exits != 1 || survey->exit < loop->header)
    return FALSE;
  for (DgId i = loop->header; i <= survey->exit; i++)
    {
      const DgIdList edges = dg_id_groups_get (&flow->edges_from, i);
      for (guint32 e = 0; e < edges.n; e++)
        {
          const DgEdge *edge = dg_flow_get_edge (flow, edges.ids[e]);
          if (edge->to == loop->header || (edge->is_jump && i < survey->exit))
            return FALSE;
        }
    }
  return TRUE;
}

void
dg_flow_find_loops (DgFlow *flow)
{
  Level level = { flow, DG_NO_ID };
  for (guint depth = 0; depth < MAX_DEPTH && level.first != flow->loops->len; depth++)
    {
      const DgId first = flow->loops->len;
      add_loops (flow, &level);
      level.first = first;
    }
  count_entries (flow);

  g_autofree Survey *surveys = g_new0 (Survey, (gsize) flow->loops->len + 1);
  for (DgId id = 0; id < flow->loops->len; id++)
    dg_flow_get_loop (flow, id)->place = dg_flow_get_loop (flow, id)->header;
  for (DgId i = 0; i < flow->n; i++)
    if (flow->steps[i].loop != DG_NO_ID)
      measure_step (flow, i, surveys);
  for (DgId id = 0; id < flow->loops->len; id++)
    {
      DgLoop *loop = dg_flow_get_loop (flow, id);
      loop->iterations = flow->steps[loop->header].times;
      if (loop->entries > 0 && loop->entries < loop->iterations &&
          tests_first (flow, loop, &surveys[id]) &&
          !has_only_tests_after (flow, id, surveys[id].exit))
        loop->iterations -= loop->entries;
    }
}
