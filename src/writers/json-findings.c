#include "writers/json-findings.h"

void
dg_json_findings_write (DgJson *json, const DgDiff *diff, const DgFindingsText *text)
{
  const DgFindings *findings = diff->findings;
  dg_json_string (json, "summary", text->summary);
  dg_json_begin_array (json, "findings");
  for (guint32 i = 0; i < findings->n_items; i++)
    {
      const DgFinding *finding = &findings->items[i];
      dg_json_begin_object (json, NULL);
      dg_json_int (json, "function", finding->row);
      dg_json_int (json, "delta", finding->delta);
      if (finding->has_share)
        dg_json_double (json, "share", finding->share);
      else
        dg_json_null (json, "share");
      dg_json_begin_array (json, "path");
      for (guint32 step = 0; step < finding->path_length; step++)
        dg_json_int (json, NULL, finding->path[step]);
      dg_json_end_array (json);
      dg_json_string (json, "text", text->items[i].text);
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
  dg_json_int (json, "remainder", findings->remainder);
}
