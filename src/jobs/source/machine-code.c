#include "jobs/source/machine-code.h"

#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>

#include "analysis/plain-text.h"
#include "analysis/source/recorded-path.h"
#include "formats/read-profile.h"
#include "formats/source/disassembly.h"
#include "jobs/load-job.h"
#include "model/errors.h"

/* An instruction's record, whose cost waits until the columns of its file are known. */
typedef struct
{
  DgId symbol;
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
  /* The rows that it calls, by the name of a symbol. */
  DgIdMap callees;

  /* The reader's strings for the instruction before, and their symbol. */
  const char *last[3];
  DgId last_symbol;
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

static DgId
find_symbol (Reading *reading, const DgInstruction *instruction)
{
  const char *const strings[] = { instruction->object, instruction->file, instruction->name };
  if (memcmp (strings, reading->last, sizeof strings) != 0)
    {
      memcpy (reading->last, strings, sizeof strings);
      const DgId place =
          dg_id_map_get (&reading->places, dg_id_pair (find_string (reading, instruction->object),
                                                       find_string (reading, instruction->file)));
      reading->last_symbol =
          place == DG_NO_ID
              ? DG_NO_ID
              : dg_id_map_get (&reading->symbols,
                               dg_id_pair (place, find_string (reading, instruction->name)));
    }
  return reading->last_symbol;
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
  const DgId symbol = find_symbol (reading, instruction);
  if (symbol == DG_NO_ID)
    return;

  Pending pending = {
    .symbol = symbol,
    .record = { .position = instruction->address, .kind = kinds[instruction->kind] },
    .first_cost = reading->costs->len,
    .n_costs = instruction->n_costs,
  };
  if (instruction->kind != DG_INSTRUCTION_SELF)
    {
      pending.record.target = instruction->target;
      pending.record.count = instruction->count;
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

static gboolean
read_one_path (Reading *reading, const char *path, const DgReadFilter *filter,
               DgRecordGroups *groups, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) pending = reading->pending = g_array_new (FALSE, FALSE, sizeof (Pending));
  g_autoptr (GArray) costs = reading->costs = g_array_new (FALSE, FALSE, sizeof (DgCost));
  memset (reading->last, 0, sizeof reading->last);
  const DgReadOptions options = { .filter = filter,
                                  .cancellable = cancellable,
                                  .on_instruction = on_instruction,
                                  .user_data = reading };
  g_autoptr (DgProfile) again = dg_read_profile (path, &options, error);
  if (again == NULL)
    return FALSE;

  /* One of several files may have its events in another order than their sum has. */
  const DgFormula *in_profile =
      &reading->deltas->sides[reading->side].event->formula[reading->side];
  g_auto (DgFormula) formula = { 0 };
  for (guint32 i = 0; i < in_profile->n_terms; i++)
    {
      const guint32 column =
          dg_profile_find_event (again, reading->profile->events[in_profile->terms[i].column].name);
      if (column != DG_NO_ID)
        dg_formula_add_term (&formula, column, in_profile->terms[i].factor);
    }

  for (guint i = 0; i < pending->len; i++)
    {
      Pending *item = &g_array_index (pending, Pending, i);
      for (guint32 t = 0; t < formula.n_terms; t++)
        if (formula.terms[t].column < item->n_costs)
          item->record.cost = dg_cost_add (
              item->record.cost,
              dg_cost_multiply (
                  g_array_index (costs, DgCost, item->first_cost + formula.terms[t].column),
                  formula.terms[t].factor));
      dg_cost_record_note_recursion (
          &item->record, &reading->deltas->comparison->sides[reading->side], item->symbol);
      dg_record_groups_add (groups, reading->profile->symbols[item->symbol].object, item->record);
    }
  return TRUE;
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
  g_autofree char *title = dg_plain_text (profile->title, 80);
  if (dg_profile_get_time (profile) == G_MAXINT64)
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
      g_autofree char *title = dg_plain_text (profile->title, 80);
      g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                   _ ("%s: It has no costs per instruction. Record it with --dump-instr=yes."),
                   title);
      return FALSE;
    }

  Reading reading = { .deltas = deltas, .side = side, .profile = profile };
  index_row (&reading, row);
  gboolean ok = check_unchanged (profile, error);
  for (guint i = 0; ok && input->paths[i] != NULL; i++)
    ok = read_one_path (&reading, input->paths[i], &input->filter, groups, cancellable, error);
  dg_id_map_clear (&reading.places);
  dg_id_map_clear (&reading.symbols);
  dg_id_map_clear (&reading.callees);

  for (guint32 i = 0; i < groups->n; i++)
    scale_records (groups->items[i].records, deltas->sides[side].factor, MAX (profile->n_runs, 1));
  return ok && check_unchanged (profile, error);
}

DgAnnotation *
dg_machine_code_read (const DgDeltas *deltas, DgId row, const DgRequest *request,
                      GCancellable *cancellable, GError **error)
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

static gint64
get_modified_usec (const char *path)
{
  struct stat status;
  if (stat (path, &status) != 0)
    return 0;
  return status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
}

/* Returns a sentence on what is wrong with that side's binary, or NULL. */
static char *
disassemble_side (DgFileSide *own, const DgProfile *profile, const char *path, gboolean is_shared,
                  GCancellable *cancellable)
{
  g_autofree char *name = dg_plain_text (dg_recorded_path_get_name (own->recorded_path), 80);
  if (path == NULL)
    return g_strdup_printf (_ ("%s was not found, so there are only addresses."), name);
  const gint64 modified = get_modified_usec (path);
  if (is_shared && modified > dg_profile_get_time (profile))
    return g_strdup_printf (_ ("%s was rebuilt after this run, so there are only addresses."),
                            name);

  g_autoptr (GError) error = NULL;
  own->text = dg_disassemble (path, own->records, cancellable, &error);
  if (own->text == NULL)
    return g_strdup_printf ("%s: %s", name, error->message);
  own->origin = dg_plain_text (path, 0);
  own->doubtful = dg_is_newer_than_profile (modified, profile);
  return own->doubtful
             ? g_strdup_printf (_ ("%s is newer than its profile, and may be another build."), name)
             : NULL;
}

void
dg_machine_code_disassemble (DgAnnotatedFile *file, const DgComparison *comparison,
                             DgSourceFinder *const *finders, GCancellable *cancellable)
{
  char *paths[DG_N_SIDES] = { NULL };
  char *problems[DG_N_SIDES] = { NULL };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (file->sides[side].recorded_path != NULL)
      paths[side] = dg_source_finder_locate (finders[side], file->sides[side].recorded_path);
  const gboolean is_shared =
      !comparison->single && g_strcmp0 (paths[DG_BEFORE], paths[DG_AFTER]) == 0;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (file->sides[side].recorded_path != NULL)
      problems[side] =
          disassemble_side (&file->sides[side], dg_comparison_get_profile (comparison, side),
                            paths[side], is_shared, cancellable);

  if (problems[DG_BEFORE] != NULL && g_strcmp0 (problems[DG_BEFORE], problems[DG_AFTER]) == 0)
    dg_warnings_add (&file->notices, "%s", problems[DG_BEFORE]);
  else
    for (DgSide side = 0; side < DG_N_SIDES; side++)
      if (problems[side] != NULL)
        dg_warnings_add (&file->notices, side == DG_BEFORE ? _ ("Before: %s") : _ ("After: %s"),
                         problems[side]);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_free (paths[side]);
      g_free (problems[side]);
    }
}
