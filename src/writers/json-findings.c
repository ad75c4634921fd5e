#include "writers/json-members.h"

#include <math.h>

static void
write_facts (DgJson *json, const DgFinding *finding, const DgComparison *comparison)
{
  dg_json_begin_array (json, "facts");
  for (guint i = 0; i < finding->facts->len; i++)
    {
      const DgFact *fact = dg_finding_get_fact (finding, i);
      dg_json_begin_object (json, NULL);
      dg_json_string (json, "kind", dg_fact_kind_get_id (fact->kind));
      dg_json_int (json, "function", fact->row);
      dg_json_int_or_null (json, "callee", fact->call != DG_NO_ID,
                           fact->call != DG_NO_ID ? comparison->calls[fact->call].callee : 0);
      dg_json_int (json, "delta", fact->delta);
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
}

static void
write_hunk (DgJson *json, const GArray *hunk)
{
  dg_json_begin_array (json, "hunk");
  for (guint i = 0; i < hunk->len; i++)
    {
      const DgHunkLine *line = &g_array_index (hunk, DgHunkLine, i);
      dg_json_begin_object (json, NULL);
      dg_json_string (json, "text", line->text);
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        dg_json_int_or_null (json, dg_side_get_id (side), line->numbers[side] != 0,
                             line->numbers[side]);
      dg_json_int (json, "delta", dg_cost_delta (line->costs[DG_BEFORE], line->costs[DG_AFTER]));
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
}

void
dg_json_location (DgJson *json, const DgLocation *location)
{
  if (!dg_json_begin_object_or_null (json, "location", location != NULL) || location == NULL)
    return;
  dg_json_string (json, "side", dg_side_get_id (location->side));
  dg_json_string (json, "file", location->file);
  dg_json_int (json, "line", location->line);
  dg_json_string (json, "name", location->name);
  if (location->edit == DG_EDIT_UNKNOWN)
    dg_json_null (json, "edited");
  else
    dg_json_bool (json, "edited", dg_location_is_edit (location));
  dg_json_string (json, "commit", location->commit);
  dg_json_string (json, "subject", location->subject);
  write_hunk (json, location->hunk);
  dg_json_end_object (json);
}

void
dg_json_findings_write (DgJson *json, const DgDiff *diff, const DgFindingsText *text)
{
  const double net = (double) dg_deltas_get_total_delta (diff->deltas);
  dg_json_string (json, "summary", text->summary);
  dg_json_begin_array (json, "findings");
  for (guint32 i = 0; i < text->n_items; i++)
    {
      const DgFinding *finding = text->items[i].finding;
      dg_json_begin_object (json, NULL);
      dg_json_int (json, "function", finding->row);
      dg_json_int (json, "delta", finding->delta);
      dg_json_double (json, "share",
                      diff->findings->have_shares ? (double) finding->delta / net : NAN);
      dg_json_begin_array (json, "path");
      for (guint step = 0; step < finding->path->len; step++)
        dg_json_int (json, NULL, g_array_index (finding->path, DgId, step));
      dg_json_end_array (json);
      dg_json_string (json, "text", text->items[i].text);
      dg_json_string (json, "kind", dg_finding_kind_get_id (finding->kind));
      dg_json_location (json, finding->location);
      write_facts (json, finding, diff->comparison);
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
  dg_json_int (json, "remainder", diff->findings->remainder);
  dg_json_strings (json, "source_notices", diff->findings->notices.messages);
}
