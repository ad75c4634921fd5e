#include "writers/history-json.h"

#include "state/project/recording-note.h"
#include "writers/project-json.h"

#define FORMAT_VERSION 1

static void
write_step (DgJson *json, const char *key, DgStep step)
{
  if (!dg_json_begin_object_or_null (json, key, step.point > 0))
    return;
  dg_json_int (json, "from", step.point - 1);
  dg_json_int (json, "to", step.point);
  dg_json_int (json, "delta", dg_step_get_delta (step));
  dg_json_end_object (json);
}

static void
write_profiles (DgJson *json, const DgHistory *history, const DgInput *const *inputs,
                const char *const *labels)
{
  dg_json_begin_array (json, "profiles");
  for (guint32 i = 0; i < history->n_points; i++)
    {
      const DgHistoryPoint *point = &history->points[i];
      g_autofree char *folder = g_path_get_dirname (inputs[i]->paths[0]);
      g_autoptr (DgCommit) commit = dg_recording_note_find_commit (folder);
      dg_json_begin_object (json, NULL);
      dg_json_string (json, "path", inputs[i]->paths[0]);
      dg_json_string (json, "label", labels[i]);
      dg_json_int (json, "total", point->total);
      dg_json_int (json, "margin", point->margin);
      if (commit != NULL)
        dg_json_commit (json, commit);
      dg_json_bool (json, "damaged", dg_comparison_get_profile (point->alone, DG_BEFORE)->damaged);
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
}

static void
write_costs (DgJson *json, const DgHistory *history, DgId function)
{
  gboolean approximate = FALSE;
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    {
      dg_json_begin_array (json, dg_metric_get_id (metric));
      for (guint32 point = 0; point < history->n_points; point++)
        {
          const DgAppearance *here = dg_history_get_appearance (history, function, point);
          dg_json_int_or_null (json, NULL, here != NULL, here != NULL ? here->costs[metric] : 0);
          approximate |= here != NULL && here->approximate;
        }
      dg_json_end_array (json);
    }
  dg_json_bool (json, "approximate", approximate);
}

static void
write_function (DgJson *json, const DgHistory *history, DgId function)
{
  const DgRow *row = dg_history_get_row (history, function);
  g_auto (GStrv) former_names = dg_history_list_former_names (history, function);
  dg_json_begin_object (json, NULL);
  dg_json_string (json, "name", row->name);
  dg_json_string (json, "full_name", row->full_name[DG_BEFORE]);
  dg_json_strings (json, "former_names", former_names);
  dg_json_string (json, "file", row->file);
  dg_json_string (json, "object", row->object);
  write_costs (json, history, function);
  dg_json_begin_object (json, "largest_step");
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    write_step (json, dg_metric_get_id (metric),
                dg_history_get_largest_step (history, function, metric));
  dg_json_end_object (json);
  dg_json_end_object (json);
}

void
dg_history_write_json (const DgHistory *history, const DgInput *const *inputs,
                       const char *const *labels, const GArray *functions,
                       const DgWarnings *warnings, FILE *stream)
{
  DgJson json = dg_json_begin (stream, FORMAT_VERSION);
  dg_json_string (&json, "event", history->event->name);
  write_profiles (&json, history, inputs, labels);
  write_step (&json, "largest_step", dg_history_get_largest_step (history, DG_TOTAL, DG_SELF));
  dg_json_begin_array (&json, "functions");
  for (guint i = 0; i < functions->len; i++)
    write_function (&json, history, g_array_index (functions, DgId, i));
  dg_json_end_array (&json);
  dg_json_strings (&json, "warnings", warnings->messages);
  dg_json_end (&json);
}
