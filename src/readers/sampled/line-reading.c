#include "readers/sampled/line-reading.h"

gboolean
dg_read_each_line (DgTextInput *input, DgLineFunc take_line, gpointer reader, GError **error)
{
  GError *read_error = NULL;
  DgSpan line;
  while ((line.text = dg_text_input_read_line (input, &line.length, &read_error)) != NULL)
    if (!take_line (reader, line, error))
      {
        g_prefix_error (error, "%s:%" G_GUINT64_FORMAT ": ", dg_text_input_get_name (input),
                        dg_text_input_get_line_number (input));
        return FALSE;
      }
  if (read_error != NULL)
    g_propagate_error (error, read_error);
  return read_error == NULL;
}

void
dg_warn_at_line (const DgTextInput *input, DgProfileBuilder *builder, const char *message)
{
  dg_warnings_add (&dg_profile_builder_get_facts (builder)->warnings,
                   "%s:%" G_GUINT64_FORMAT ": %s", dg_text_input_get_name (input),
                   dg_text_input_get_line_number (input), message);
}

void
dg_note_damage_at_line (const DgTextInput *input, DgProfileBuilder *builder, const char *message)
{
  dg_warn_at_line (input, builder, message);
  dg_profile_builder_get_facts (builder)->damaged = TRUE;
}

gboolean
dg_fail_in_file (const DgTextInput *input, GError **error)
{
  g_prefix_error (error, "%s: ", dg_text_input_get_name (input));
  return FALSE;
}
