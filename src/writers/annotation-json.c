#include "writers/annotation-json.h"

#include "writers/json-writer.h"

#define FORMAT_VERSION 1

static void
write_costs (DgJson *json, DgCost self, DgCost inclusive)
{
  dg_json_int (json, "self", self);
  dg_json_int (json, "inclusive", inclusive);
}

/* As a string: an address does not fit the numbers of every JSON reader. */
static void
write_address (DgJson *json, const char *key, guint64 address)
{
  g_autofree char *text = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", address);
  dg_json_string (json, key, text);
}

/* With only the sides that @line has. */
static void
write_transfer (DgJson *json, const DgListing *listing, const DgAnnotatedLine *line,
                const DgTransfer *transfer)
{
  const DgComparison *comparison = listing->annotation->deltas->comparison;
  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  const DgCostRecord *records[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    records[side] = line->sides[side] != NULL ? transfer->records[side] : NULL;
  if (records[DG_BEFORE] == NULL && records[DG_AFTER] == NULL)
    return;
  const gboolean is_call = transfer->kind == DG_RECORD_CALL;
  dg_json_begin_object (json, NULL);
  if (is_call)
    {
      dg_json_int (json, "callee", transfer->callee);
      dg_json_string (json, "name", comparison->rows[transfer->callee].name);
    }
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgCostRecord *record = records[side];
      if (!dg_json_begin_object_or_null (json, dg_side_get_id (side), record != NULL) ||
          record == NULL)
        continue;
      dg_json_int_or_null (
          json, "count", !is_call || dg_comparison_counts_row (comparison, transfer->callee, side),
          record->count);
      if (is_call)
        dg_json_int (json, "cost", record->cost);
      else
        {
          /* Callgrind's own figure leaves out the ways to a branch on which it was never taken. */
          const gint64 times = dg_flow_get_mean (
              file->sides[side].flow,
              dg_flow_get_step (file->sides[side].flow, line->sides[side])->times);
          dg_json_int (json, "executed",
                       record->kind == DG_RECORD_BRANCH ? MAX (record->executed, times)
                                                        : record->count);
          write_address (json, "target", record->target);
        }
      dg_json_end_object (json);
    }
  dg_json_end_object (json);
}

static void
write_transfers (DgJson *json, const DgListing *listing, const DgAnnotatedLine *line,
                 gboolean calls)
{
  dg_json_begin_array (json, calls ? "calls" : "jumps");
  for (guint32 i = 0; i < line->n_transfers; i++)
    {
      const DgTransfer *transfer =
          dg_annotated_file_get_transfer (dg_listing_get_file (listing), line->first_transfer + i);
      if ((transfer->kind == DG_RECORD_CALL) == calls)
        write_transfer (json, listing, line, transfer);
    }
  dg_json_end_array (json);
}

static void
write_source (DgJson *json, const DgFlowStep *step, DgSide side)
{
  if (!dg_json_begin_object_or_null (json, "source", step->source != NULL) || step->source == NULL)
    return;
  dg_json_string (json, "file", step->source_file->sides[side].recorded_path);
  dg_json_int (json, "line", (gint64) step->source->sides[side]->position);
  dg_json_end_object (json);
}

/* Ids count through the loops of all files, and those of this one start at @first_id. */
static void
write_loop_id (DgJson *json, const char *key, const DgFlow *flow, DgId loop, DgId first_id)
{
  dg_json_int_or_null (json, key, loop != DG_NO_ID,
                       loop != DG_NO_ID ? first_id + dg_flow_get_loop (flow, loop)->pair : 0);
}

static void
write_loop (DgJson *json, const DgAnnotatedFile *file, DgId id, DgId first_id)
{
  const DgLoopPair *pair = dg_annotated_file_get_loop (file, id);
  dg_json_begin_object (json, NULL);
  dg_json_int (json, "id", first_id + id);
  dg_json_string (json, "file", dg_annotated_file_get_path (file));
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgFlow *flow = file->sides[side].flow;
      const DgLoop *loop = pair->sides[side];
      if (!dg_json_begin_object_or_null (json, dg_side_get_id (side), loop != NULL) || loop == NULL)
        continue;
      write_address (json, "address", flow->code[loop->header].position);
      write_source (json, &flow->steps[loop->place], side);
      write_loop_id (json, "parent", flow, loop->parent, first_id);
      dg_json_int_or_null (json, "entries", loop->entries != DG_UNKNOWN_COUNT,
                           dg_flow_get_mean (flow, loop->entries));
      dg_json_int (json, "iterations", dg_flow_get_mean (flow, loop->iterations));
      dg_json_double (json, "instructions_per_iteration", dg_loop_get_length (loop));
      write_costs (json, pair->costs[DG_SELF][side], pair->costs[DG_INCLUSIVE][side]);
      dg_json_end_object (json);
    }
  dg_json_end_object (json);
}

static void
write_line (DgJson *json, const DgListing *listing, const DgAnnotatedLine *line, DgId first_loop)
{
  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  const char *text = dg_annotated_line_get_text (line, DG_AFTER);
  dg_json_begin_object (json, NULL);
  dg_json_string (json, "file", dg_annotated_file_get_path (file));
  dg_json_string (json, "text", text != NULL ? text : dg_annotated_line_get_text (line, DG_BEFORE));
  dg_json_string (json, "change", dg_line_change_get_id (line->change));
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgCodeLine *code = line->sides[side];
      if (!dg_json_begin_object_or_null (json, dg_side_get_id (side), code != NULL) || code == NULL)
        continue;
      if (file->machine_code)
        {
          const DgFlow *flow = file->sides[side].flow;
          write_address (json, "address", code->position);
          write_source (json, dg_flow_get_step (flow, code), side);
          write_loop_id (json, "loop", flow, dg_flow_get_step (flow, code)->loop, first_loop);
        }
      else
        dg_json_int (json, "line", (gint64) code->position);
      write_costs (json, line->costs[DG_SELF][side], line->costs[DG_INCLUSIVE][side]);
      dg_json_string (json, "text", code->text);
      dg_json_end_object (json);
    }
  write_transfers (json, listing, line, TRUE);
  if (file->machine_code)
    write_transfers (json, listing, line, FALSE);
  dg_json_end_object (json);
}

/* Instructions that only stand side by side are two lines. */
static void
write_lines (DgJson *json, const DgListing *listing, DgId first_loop)
{
  for (guint32 r = 0; r < listing->rows->len; r++)
    {
      const DgAnnotatedLine *line = dg_listing_get_line (listing, dg_listing_get_row (listing, r));
      if (line != NULL && !line->is_apart)
        write_line (json, listing, line, first_loop);
      for (DgSide side = 0; line != NULL && line->is_apart && side < DG_N_SIDES; side++)
        {
          DgAnnotatedLine half = *line;
          half.sides[dg_side_other (side)] = NULL;
          if (line->change == DG_LINE_REPLACED)
            half.change = side == DG_BEFORE ? DG_LINE_REMOVED : DG_LINE_ADDED;
          write_line (json, listing, &half, first_loop);
        }
    }
}

static void
write_file (DgJson *json, const DgAnnotatedFile *file)
{
  dg_json_begin_object (json, NULL);
  dg_json_string (json, "file", dg_annotated_file_get_path (file));
  dg_json_bool (json, "inlined", !file->own && !file->machine_code);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (dg_json_begin_object_or_null (json, dg_side_get_id (side),
                                      file->sides[side].recorded_path != NULL))
      {
        dg_json_string (json, "file", file->sides[side].recorded_path);
        write_costs (json, file->costs[DG_SELF][side], file->costs[DG_INCLUSIVE][side]);
        dg_json_string (json, "source", file->sides[side].origin);
        dg_json_bool (json, "doubtful", file->sides[side].doubtful);
        dg_json_end_object (json);
      }
  dg_json_strings (json, "notices", file->notices.messages);
  dg_json_end_object (json);
}

static void
write_function (DgJson *json, const DgDeltas *deltas, DgId id)
{
  const DgRow *row = &deltas->comparison->rows[id];
  dg_json_begin_object (json, "function");
  dg_json_int (json, "id", id);
  dg_json_string (json, "name", row->name);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (dg_json_begin_object_or_null (json, dg_side_get_id (side), row->present[side]))
      {
        write_costs (json, dg_deltas_get_cost (deltas, id, DG_SELF, side),
                     dg_deltas_get_cost (deltas, id, DG_INCLUSIVE, side));
        dg_json_end_object (json);
      }
  dg_json_end_object (json);
}

void
dg_write_annotation_json (const DgAnnotation *annotation, const DgListingOptions *options,
                          FILE *stream)
{
  const DgDeltas *deltas = annotation->deltas;
  g_auto (DgWarnings) warnings = { 0 };
  dg_warnings_append (&warnings, &deltas->comparison->warnings);

  DgJson json = dg_json_begin (stream, FORMAT_VERSION);
  dg_json_string (&json, "event", dg_deltas_get_event (deltas)->name);
  dg_json_double (&json, "after_factor", deltas->sides[DG_AFTER].factor);
  write_function (&json, deltas, annotation->row);
  dg_json_begin_array (&json, "files");
  for (guint32 i = 0; i < annotation->files->len; i++)
    {
      write_file (&json, dg_annotation_get_file (annotation, i));
      dg_warnings_append (&warnings, &dg_annotation_get_file (annotation, i)->notices);
    }
  dg_json_end_array (&json);

  dg_json_begin_array (&json, "lines");
  for (guint32 i = 0, first_loop = 0; i < annotation->files->len; i++)
    {
      g_autoptr (DgListing) listing = dg_listing_new (annotation, i, options);
      write_lines (&json, listing, first_loop);
      first_loop += dg_listing_get_file (listing)->loops->len;
    }
  dg_json_end_array (&json);
  dg_json_begin_array (&json, "loops");
  for (guint32 i = 0, first_loop = 0; i < annotation->files->len; i++)
    {
      const DgAnnotatedFile *file = dg_annotation_get_file (annotation, i);
      for (DgId id = 0; id < file->loops->len; id++)
        write_loop (&json, file, id, first_loop);
      first_loop += file->loops->len;
    }
  dg_json_end_array (&json);
  dg_json_strings (&json, "warnings", warnings.messages);
  dg_json_end (&json);
}
