#include "state/suite/limits.h"

#include "state/project/project.h"
#include "tools/git.h"

static void
clear_limit (gpointer data)
{
  DgLimit *limit = data;
  g_free (limit->pattern);
  g_free (limit->gate);
}

static gboolean
add_limits (GArray *limits, GKeyFile *file, const char *pattern, GError **error)
{
  g_autofree char *value = g_key_file_get_value (file, DG_PROJECT_LIMITS, pattern, NULL);
  g_auto (GStrv) texts = g_strsplit (value, ";", -1);
  for (GStrv text = texts; *text != NULL; text++)
    {
      if (*g_strstrip (*text) == '\0')
        continue;
      g_autoptr (DgGate) gate = dg_gate_parse (*text, error);
      if (gate == NULL)
        return FALSE;
      g_array_append_val (limits, ((DgLimit){ g_strdup (pattern), g_strdup (*text) }));
    }
  return TRUE;
}

GArray *
dg_limits_load (const char *folder, GError **error)
{
  g_autofree char *checkout = dg_git_find_checkout (folder);
  g_autofree char *path =
      g_build_filename (checkout != NULL ? checkout : folder, DG_PROJECT_FILE, NULL);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GArray) limits = g_array_new (FALSE, FALSE, sizeof (DgLimit));
  g_array_set_clear_func (limits, clear_limit);
  gboolean is_well = dg_project_file_load (file, path, error);
  g_auto (GStrv) patterns = g_key_file_get_keys (file, DG_PROJECT_LIMITS, NULL, NULL);
  for (GStrv pattern = patterns; is_well && pattern != NULL && *pattern != NULL; pattern++)
    is_well = add_limits (limits, file, *pattern, error);
  if (is_well)
    return g_steal_pointer (&limits);
  g_prefix_error (error, "%s: ", path);
  return NULL;
}

GPtrArray *
dg_limits_list_gates (const GArray *limits, const GPtrArray *general, const char *benchmark)
{
  GPtrArray *gates = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_gate_free);
  for (guint i = 0; general != NULL && i < general->len; i++)
    g_ptr_array_add (gates, dg_gate_copy (general->pdata[i]));
  g_autofree char *name = g_utf8_make_valid (benchmark, -1);
  for (guint i = 0; limits != NULL && i < limits->len; i++)
    {
      const DgLimit *limit = &g_array_index (limits, DgLimit, i);
      if (!g_pattern_match_simple (limit->pattern, name))
        continue;
      DgGate *gate = dg_gate_parse (limit->gate, NULL);
      for (guint k = gates->len; k-- > 0;)
        if (g_strcmp0 (((DgGate *) gates->pdata[k])->function, gate->function) == 0)
          g_ptr_array_remove_index (gates, k);
      g_ptr_array_add (gates, gate);
    }
  return gates;
}
