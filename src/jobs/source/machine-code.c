#include "jobs/source/machine-code.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/real-functions.h"
#include "jobs/load-job.h"
#include "model/errors.h"
#include "model/path-aliases.h"
#include "model/plain-text.h"
#include "readers/read-profile.h"

/* An instruction's record. It waits until its file is read, as only then are the columns known, and
 * which paths are those of another build folder. The strings are that file's. */
typedef struct
{
  const char *object;
  const char *file;
  DgId name;
  DgCostRecord record;
  guint first_cost;
  guint32 n_costs;
} Pending;

typedef struct
{
  const DgDeltas *deltas;
  DgSide side;
  const DgProfile *profile;
  /* The row's symbols by the pair of their name and @places' id for their object and file. */
  DgIdMap places;
  DgIdMap symbols;
  /* A set of their names. */
  DgIdMap names;
  /* The rows that it calls, by the name of a symbol. */
  DgIdMap callees;

  /* The reader's name for the instruction before, and its id if it is one of @names. */
  const char *last_name;
  DgId last_id;
  /* Of all instructions so far, before scaling. */
  DgCost self;
  GArray *pending;
  GArray *costs;
} Reading;

gboolean
dg_comparison_has_instructions (const DgComparison *comparison)
{
  return dg_comparison_get_profile (comparison, DG_BEFORE)->has_instructions ||
         dg_comparison_get_profile (comparison, DG_AFTER)->has_instructions;
}

static void
index_row (Reading *reading, DgId row)
{
  const DgComparison *comparison = reading->deltas->comparison;
  const DgProfile *profile = reading->profile;
  const DgIdList symbols = dg_comparison_get_symbols (comparison, row, reading->side);
  for (guint32 i = 0; i < symbols.n; i++)
    {
      const DgSymbol *symbol = &profile->symbols[symbols.ids[i]];
      const DgId place =
          dg_id_map_add (&reading->places, dg_id_pair (symbol->object, symbol->file), i);
      dg_id_map_set (&reading->symbols, dg_id_pair (place, symbol->name), symbols.ids[i]);
      dg_id_map_set (&reading->names, symbol->name, symbol->name);
    }
  const DgId *row_of_symbol = comparison->sides[reading->side].row_of_symbol;
  for (DgId i = 0; i < profile->n_call_sites; i++)
    if (row_of_symbol[profile->call_sites[i].caller] == row)
      dg_id_map_add (&reading->callees, profile->symbols[profile->call_sites[i].callee].name,
                     row_of_symbol[profile->call_sites[i].callee]);
}

static DgId
find_string (const Reading *reading, const char *text)
{
  return dg_string_pool_find (reading->profile->strings, text, strlen (text));
}

static void
on_instruction (const DgInstruction *instruction, gpointer user_data)
{
  static const DgRecordKind kinds[] = {
    [DG_INSTRUCTION_SELF] = DG_RECORD_SELF,
    [DG_INSTRUCTION_CALL] = DG_RECORD_CALL,
    [DG_INSTRUCTION_JUMP] = DG_RECORD_JUMP,
    [DG_INSTRUCTION_BRANCH] = DG_RECORD_BRANCH,
  };
  Reading *reading = user_data;
  if (instruction->name != reading->last_name)
    reading->last_id = dg_id_map_get (&reading->names, find_string (reading, instruction->name));
  reading->last_name = instruction->name;
  if (reading->last_id == DG_NO_ID)
    return;

  Pending pending = {
    .object = instruction->object,
    .file = instruction->file,
    .name = reading->last_id,
    .record = { .position = instruction->address,
                .kind = kinds[instruction->kind],
                .source_path = instruction->source_file,
                .source_line = instruction->line },
    .first_cost = reading->costs->len,
    .n_costs = instruction->n_costs,
  };
  if (instruction->kind != DG_INSTRUCTION_SELF)
    {
      pending.record.target = instruction->target;
      pending.record.summed = pending.record.count = instruction->count;
      pending.record.executed = instruction->executed;
    }
  if (instruction->kind == DG_INSTRUCTION_CALL)
    {
      const DgId callee =
          dg_id_map_get (&reading->callees, find_string (reading, instruction->callee));
      if (callee == DG_NO_ID)
        return;
      pending.record.target = callee;
    }
  g_array_append_vals (reading->costs, instruction->costs, pending.n_costs);
  g_array_append_val (reading->pending, pending);
}

/* The id in the side's profile of @path, which is a string of @again. */
static DgId
find_path (const Reading *reading, const DgProfile *again, const DgId *aliases, const char *path)
{
  const DgId alias = aliases[dg_string_pool_find (again->strings, path, strlen (path))];
  return alias != DG_NO_ID ? alias : find_string (reading, path);
}

static const DgFormula *
get_formula (const Reading *reading)
{
  return &reading->deltas->sides[reading->side].event->formula[reading->side];
}

static void
settle_pending (Reading *reading, const DgProfile *again, DgRecordGroups *groups)
{
  const DgProfile *profile = reading->profile;
  g_auto (DgFormula) formula = dg_profile_translate_formula (profile, get_formula (reading), again);
  g_autofree DgId *aliases = dg_path_aliases_new (again, profile, profile->n_runs > 0);
  g_autofree DgCost *costs = g_new (DgCost, again->n_events);
  const guint32 instructions = dg_profile_find_event (again, "Ir");

  for (guint i = 0; i < reading->pending->len; i++)
    {
      Pending *item = &g_array_index (reading->pending, Pending, i);
      const DgId place = dg_id_map_get (
          &reading->places, dg_id_pair (find_path (reading, again, aliases, item->object),
                                        find_path (reading, again, aliases, item->file)));
      const DgId symbol = dg_id_map_get (&reading->symbols, dg_id_pair (place, item->name));
      if (symbol == DG_NO_ID)
        continue;
      for (guint32 column = 0; column < again->n_events; column++)
        costs[column] = column < item->n_costs
                            ? g_array_index (reading->costs, DgCost, item->first_cost + column)
                            : 0;
      item->record.cost = dg_formula_apply (&formula, costs);
      const DgId source = find_path (reading, again, aliases, item->record.source_path);
      item->record.source_path = source != DG_NO_ID ? dg_profile_string (profile, source) : NULL;
      if (item->record.kind == DG_RECORD_SELF && instructions != DG_NO_ID)
        item->record.summed = costs[instructions];
      if (item->record.kind == DG_RECORD_SELF)
        reading->self = dg_cost_add (reading->self, item->record.cost);
      dg_cost_record_note_recursion (&item->record,
                                     &reading->deltas->comparison->sides[reading->side], symbol);
      dg_record_groups_add (groups, profile->symbols[symbol].object, item->record);
    }
}

static gboolean
read_one_path (Reading *reading, const char *path, const DgReadFilter *filter,
               DgRecordGroups *groups, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) pending = reading->pending = g_array_new (FALSE, FALSE, sizeof (Pending));
  g_autoptr (GArray) costs = reading->costs = g_array_new (FALSE, FALSE, sizeof (DgCost));
  reading->last_name = NULL;
  const DgReadOptions options = { .filter = filter,
                                  .cancellable = cancellable,
                                  .on_instruction = on_instruction,
                                  .user_data = reading };
  g_autoptr (DgProfile) again = dg_read_profile (path, &options, error);
  if (again != NULL)
    settle_pending (reading, again, groups);
  return again != NULL;
}

/* The self cost of @row in all of the side's runs together. */
static DgCost
sum_self_costs (const Reading *reading, DgId row)
{
  const DgProfile *profile = reading->profile;
  const DgId *row_of_symbol = reading->deltas->comparison->sides[reading->side].row_of_symbol;
  DgCost sum = 0;
  for (guint32 i = 0; i < MAX (profile->n_runs, 1); i++)
    {
      const DgRun *run = profile->n_runs > 0 ? &profile->runs[i] : NULL;
      const DgProfile *own = run != NULL ? run->profile : profile;
      g_auto (DgFormula) formula =
          dg_profile_translate_formula (profile, get_formula (reading), own);
      for (DgId symbol = 0; symbol < own->n_symbols; symbol++)
        if (row_of_symbol[run != NULL ? run->symbol_in_mean[symbol] : symbol] == row)
          sum = dg_cost_add (
              sum, dg_formula_apply (&formula, dg_profile_costs (own, own->symbol_costs, symbol)));
    }
  return sum;
}

static gboolean
check_adds_up (const Reading *reading, DgId row, GError **error)
{
  if (reading->self == sum_self_costs (reading, row))
    return TRUE;
  g_autofree char *title = dg_plain_text (reading->profile->title, DG_QUOTED_CHARS);
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
               _ ("%s: It has instructions for only a part of the cost of this function."), title);
  return FALSE;
}

static void
scale_records (GArray *records, double factor, guint32 n_runs)
{
  dg_cost_records_merge (records);
  for (guint i = 0; i < records->len; i++)
    {
      DgCostRecord *record = &g_array_index (records, DgCostRecord, i);
      record->cost = dg_cost_scale (record->cost, factor / n_runs);
      record->nested = dg_cost_scale (record->nested, factor / n_runs);
      record->count = dg_cost_scale (record->count, 1.0 / n_runs);
      record->executed = dg_cost_scale (record->executed, 1.0 / n_runs);
    }
}

static gboolean
check_unchanged (const DgProfile *profile, GError **error)
{
  g_autofree char *title = dg_plain_text (profile->title, DG_QUOTED_CHARS);
  if (!dg_profile_can_be_read_again (profile))
    g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                 _ ("%s: Machine code needs a profile that can be read again, not a pipe."), title);
  else if (dg_profile_is_stale (profile))
    g_set_error (error, DG_ERROR, DG_ERROR_DAMAGED,
                 _ ("%s: It has changed since it was read. Reload it to see its machine code."),
                 title);
  else
    return TRUE;
  return FALSE;
}

static gboolean
read_side (const DgDeltas *deltas, DgId row, DgSide side, const DgInput *input,
           DgRecordGroups *groups, GCancellable *cancellable, GError **error)
{
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, side);
  if (!deltas->comparison->rows[row].present[side])
    return TRUE;
  if (!profile->has_instructions)
    {
      g_autofree char *title = dg_plain_text (profile->title, DG_QUOTED_CHARS);
      g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                   _ ("%s: It has no costs per instruction. Record it with --dump-instr=yes."),
                   title);
      return FALSE;
    }

  Reading reading = { .deltas = deltas, .side = side, .profile = profile };
  index_row (&reading, row);
  gboolean ok = check_unchanged (profile, error);
  g_auto (GStrv) paths = dg_input_list_runs (input, cancellable);
  for (guint i = 0; ok && paths[i] != NULL; i++)
    ok = read_one_path (&reading, paths[i], &input->filter, groups, cancellable, error);
  dg_id_map_clear (&reading.places);
  dg_id_map_clear (&reading.symbols);
  dg_id_map_clear (&reading.names);
  dg_id_map_clear (&reading.callees);

  for (guint32 i = 0; i < groups->n; i++)
    scale_records (groups->items[i].records, deltas->sides[side].factor, MAX (profile->n_runs, 1));
  return ok && check_unchanged (profile, error) && check_adds_up (&reading, row, error);
}

static DgAnnotation *
read_sides (const DgDeltas *deltas, DgId row, const DgRequest *request, GCancellable *cancellable,
            GError **error)
{
  DgRecordGroups groups[DG_N_SIDES] = { 0 };
  gboolean ok = TRUE;
  for (DgSide side = 0; ok && side < DG_N_SIDES; side++)
    {
      const DgSide given = dg_input_is_empty (&request->inputs[side]) ? dg_side_other (side) : side;
      ok =
          read_side (deltas, row, side, &request->inputs[given], &groups[side], cancellable, error);
    }
  DgAnnotation *annotation = ok ? dg_annotation_new_for_machine_code (deltas, row, groups) : NULL;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_record_groups_clear (&groups[side]);
  return annotation;
}

/* Loops need all instructions of a real function, whatever was inlined into it. */
DgAnnotation *
dg_machine_code_read (const DgDeltas *deltas, DgId row, const DgRequest *request,
                      GCancellable *cancellable, GError **error)
{
  if (dg_comparison_get_profile (deltas->comparison, DG_BEFORE)->plain == NULL)
    return read_sides (deltas, row, request, cancellable, error);
  const DgId host = dg_deltas_find_real_function (deltas, row);
  g_autoptr (DgDeltas) real = dg_deltas_new_of_real_functions (deltas, error);
  DgAnnotation *annotation =
      real != NULL ? read_sides (real, host, request, cancellable, error) : NULL;
  g_autofree char *name = dg_plain_text (deltas->comparison->rows[row].name, DG_QUOTED_CHARS);
  g_autofree char *other = dg_plain_text (deltas->comparison->rows[host].name, DG_QUOTED_CHARS);
  for (guint i = 0; annotation != NULL && dg_comparison_is_inlined (deltas->comparison, row) &&
                    i < annotation->files->len;
       i++)
    dg_warnings_add (
        &dg_annotation_get_file (annotation, i)->notices,
        host != row ? _ ("%s is inlined, so this is the machine code of %s.")
                    : _ ("This leaves out the code of %s that is inlined into other functions."),
        name, other);
  return annotation;
}
