#include "analysis/machine/flow.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/machine/instruction-text.h"
#include "model/id-map.h"

#define MAX_INSTRUCTION_BYTES 15
#define MAX_SOLVING_SWEEPS 16
#define MAX_ARROWS 2000U

static int
compare_address (const void *address, const void *line)
{
  const guint64 a = *(const guint64 *) address;
  const guint64 b = ((const DgCodeLine *) line)->position;
  return (a > b) - (a < b);
}

static void
add_jump (DgFlow *flow, DgId from, guint64 address, gint64 count)
{
  const DgCodeLine *to = bsearch (&address, flow->code, flow->n, sizeof *to, compare_address);
  if (to != NULL && count != 0 && dg_flow_get_step (flow, to)->times > 0)
    g_array_append_vals (flow->edges, &(DgEdge){ from, (DgId) (to - flow->code), count, TRUE }, 1);
}

static gint64
sum_counts (const DgCodeLine *code, DgRecordKind kind)
{
  gint64 sum = 0;
  for (guint32 r = 0; r < code->n_records; r++)
    sum = dg_cost_add (sum, code->records[r].kind == kind ? code->records[r].summed : 0);
  return sum;
}

/* Callgrind charges the instructions of a PLT stub to the call that led there. The stub has one
 * callee, though its first use also counts as a call to the dynamic linker. */
static gint64
count_times (const DgCodeLine *code)
{
  const gint64 executed = MAX (sum_counts (code, DG_RECORD_SELF), 0);
  const gint64 calls = sum_counts (code, DG_RECORD_CALL);
  if (calls == 0 || calls >= executed ||
      dg_instruction_get_exit (code->text, NULL) == DG_EXIT_BRANCHES)
    return executed;
  if (code->text != NULL && strstr (code->text, " *") != NULL)
    return calls;
  gint64 most = 0;
  for (guint32 r = 0; r < code->n_records; r++)
    most = MAX (most, code->records[r].kind == DG_RECORD_CALL ? code->records[r].summed : 0);
  return most;
}

/* Takes the jumps from the profile if it has any, and else from the instructions. */
static void
add_edges (DgFlow *flow, DgId i, gboolean has_recorded_jumps)
{
  const DgCodeLine *code = &flow->code[i];
  guint64 target = 0;
  DgInstructionExit exit = dg_instruction_get_exit (code->text, &target);
  const gint64 calls = sum_counts (code, DG_RECORD_CALL);
  const gboolean next_ran =
      flow->steps[i + 1].times > 0 && code[1].position - code->position <= MAX_INSTRUCTION_BYTES;
  /* Callgrind records no jump to the very next instruction. */
  if (next_ran && target == code[1].position)
    exit = DG_EXIT_GOES_ON;
  /* To Callgrind, a jump to the start of a function, or of its cold part, is a call. */
  else if (target != 0 && (calls > 0 || !has_recorded_jumps))
    add_jump (flow, i, target, calls > 0 ? calls : DG_UNKNOWN_COUNT);
  else if (!has_recorded_jumps && dg_instruction_repeats (code->text))
    add_jump (flow, i, code->position, DG_UNKNOWN_COUNT);
  else if (!has_recorded_jumps && (code->text == NULL || (exit == DG_EXIT_JUMPS && calls == 0)))
    flow->lacks_jumps = TRUE;
  for (guint32 r = 0; r < code->n_records; r++)
    if (code->records[r].kind >= DG_RECORD_JUMP)
      add_jump (flow, i, code->records[r].target, code->records[r].summed);
  if (next_ran && (exit == DG_EXIT_GOES_ON || exit == DG_EXIT_BRANCHES))
    g_array_append_vals (flow->edges, &(DgEdge){ i, i + 1, DG_UNKNOWN_COUNT, FALSE }, 1);
}

/* What the edges at one end of an instruction have not yet accounted for. */
typedef struct
{
  gint64 rest;
  guint32 n_unknown;
} Balance;

static void
settle (Balance *balance, gint64 count)
{
  balance->rest = MAX (balance->rest - count, 0);
  balance->n_unknown--;
}

/* An instruction is reached as often as it runs, and left at most as often. That gives the counts
 * of most edges that the profile does not have. */
static void
solve_counts (DgFlow *flow)
{
  g_autofree Balance *in = g_new0 (Balance, (gsize) flow->n + 1);
  g_autofree Balance *out = g_new0 (Balance, (gsize) flow->n + 1);
  DgEdge *edges = (gpointer) flow->edges->data;
  DgEdge *end = edges + flow->edges->len;
  for (DgId i = 0; i < flow->n; i++)
    in[i].rest = out[i].rest = flow->steps[i].times;
  for (const DgEdge *edge = edges; edge < end; edge++)
    {
      in[edge->to].n_unknown++;
      out[edge->from].n_unknown++;
      if (edge->count != DG_UNKNOWN_COUNT)
        {
          settle (&in[edge->to], edge->count);
          settle (&out[edge->from], edge->count);
        }
    }
  for (guint sweep = 0; sweep < MAX_SOLVING_SWEEPS; sweep++)
    for (DgEdge *edge = edges; edge < end; edge++)
      if (edge->count == DG_UNKNOWN_COUNT &&
          (in[edge->to].n_unknown == 1 || out[edge->from].n_unknown == 1))
        {
          edge->count = MIN (in[edge->to].rest, out[edge->from].rest);
          settle (&in[edge->to], edge->count);
          settle (&out[edge->from], edge->count);
        }

  guint n_taken = 0;
  for (const DgEdge *edge = edges; edge < end; edge++)
    if (edge->count != 0)
      edges[n_taken++] = *edge;
  g_array_set_size (flow->edges, n_taken);
}

static gboolean
ran_straight (const DgFlow *flow)
{
  for (DgId i = 1; i < flow->n; i++)
    if (flow->steps[i].times != flow->steps[0].times)
      return FALSE;
  return TRUE;
}

DgFlow *
dg_flow_new (const GArray *lines, guint32 n_runs)
{
  DgFlow *flow = g_new0 (DgFlow, 1);
  flow->code = (gconstpointer) lines->data;
  flow->n = lines->len;
  flow->n_runs = MAX (n_runs, 1);
  flow->steps = g_new0 (DgFlowStep, (gsize) flow->n + 1);
  flow->edges = g_array_sized_new (FALSE, FALSE, sizeof (DgEdge), 1);
  flow->loops = g_array_new (FALSE, FALSE, sizeof (DgLoop));

  gboolean has_recorded_jumps = FALSE;
  for (DgId i = 0; i < flow->n; i++)
    {
      const DgCodeLine *code = &flow->code[i];
      flow->steps[i] = (DgFlowStep){ .times = count_times (code), .loop = DG_NO_ID };
      has_recorded_jumps |=
          code->n_records > 0 && code->records[code->n_records - 1].kind >= DG_RECORD_JUMP;
    }
  for (DgId i = 0; i < flow->n; i++)
    if (flow->steps[i].times > 0)
      add_edges (flow, i, has_recorded_jumps);
  flow->lacks_jumps = flow->lacks_jumps && !ran_straight (flow);
  if (flow->lacks_jumps)
    g_array_set_size (flow->edges, 0);
  solve_counts (flow);
  dg_id_groups_init (&flow->edges_from, flow->n, &dg_flow_get_edge (flow, 0)->from, sizeof (DgEdge),
                     flow->edges->len);
  return flow;
}

void
dg_flow_free (DgFlow *flow)
{
  g_free (flow->steps);
  g_array_unref (flow->edges);
  dg_id_groups_clear (&flow->edges_from);
  g_array_unref (flow->loops);
  g_free (flow);
}

/* All jumps to one instruction share an arrow. */
typedef struct
{
  DgId target;
  DgId first;
  DgId last;
  gint64 count;
} Arrow;

static int
compare_counts (gconstpointer first, gconstpointer second)
{
  const Arrow *a = first;
  const Arrow *b = second;
  return (a->count < b->count) - (a->count > b->count);
}

static int
compare_lengths (gconstpointer first, gconstpointer second)
{
  const Arrow *a = first;
  const Arrow *b = second;
  return (int) (a->last - a->first) - (int) (b->last - b->first);
}

/* Gives each of @arrows the first lane that is free, and removes those for which none is. */
static void
fill_lanes (DgFlow *flow, GArray *arrows)
{
  for (DgId i = 0; i <= flow->n; i++)
    for (guint lane = 0; lane < DG_MAX_ARROW_LANES; lane++)
      flow->steps[i].arrows[lane] = DG_NO_ID;
  flow->n_lanes = 0;
  guint n_placed = 0;
  for (guint a = 0; a < MIN (arrows->len, MAX_ARROWS); a++)
    {
      const Arrow arrow = g_array_index (arrows, Arrow, a);
      for (guint lane = 0; lane < DG_MAX_ARROW_LANES && arrow.first < arrow.last; lane++)
        {
          DgId i = arrow.first;
          while (i <= arrow.last && flow->steps[i].arrows[lane] == DG_NO_ID)
            i++;
          if (i <= arrow.last)
            continue;
          for (i = arrow.first; i <= arrow.last; i++)
            flow->steps[i].arrows[lane] = arrow.target;
          flow->n_lanes = MAX (flow->n_lanes, lane + 1);
          g_array_index (arrows, Arrow, n_placed++) = arrow;
          break;
        }
    }
  g_array_set_size (arrows, n_placed);
}

void
dg_flow_place_arrows (DgFlow *flow)
{
  g_autoptr (GArray) arrows = g_array_new (FALSE, FALSE, sizeof (Arrow));
  g_auto (DgIdMap) arrow_of_target = { 0 };
  for (DgId id = 0; id < flow->edges->len; id++)
    {
      const DgEdge *edge = dg_flow_get_edge (flow, id);
      if (!edge->is_jump)
        continue;
      const DgId index = dg_id_map_add (&arrow_of_target, edge->to, arrows->len);
      if (index == arrows->len)
        g_array_append_vals (arrows, &(Arrow){ edge->to, edge->to, edge->to, 0 }, 1);
      Arrow *arrow = &g_array_index (arrows, Arrow, index);
      arrow->first = MIN (arrow->first, edge->from);
      arrow->last = MAX (arrow->last, edge->from);
      arrow->count = dg_cost_add (arrow->count, edge->count);
    }
  g_array_sort (arrows, compare_counts);
  fill_lanes (flow, arrows);
  /* With the short ones inside, few of them cross. */
  g_array_sort (arrows, compare_lengths);
  fill_lanes (flow, arrows);
}
