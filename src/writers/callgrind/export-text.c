#include "writers/callgrind/export-text.h"

#include "model/plain-text.h"
#include "report/notes.h"

#define MOST_HEADER_CHARS 1000

static void
describe (FILE *stream, const char *key, const char *text)
{
  g_autofree char *plain = dg_plain_text (text, MOST_HEADER_CHARS);
  fprintf (stream, "desc: %s: %s\n", key, plain);
}

void
dg_export_write_description (const DgDeltas *deltas, const DgWarnings *notes, FILE *stream)
{
  const DgComparison *comparison = deltas->comparison;
  const DgProfile *before = dg_comparison_get_profile (comparison, DG_BEFORE);
  const DgProfile *after = dg_comparison_get_profile (comparison, DG_AFTER);
  g_autofree char *normalising = dg_deltas_describe_normalising (deltas);
  describe (stream, "Before", before->title);
  describe (stream, "After", after->title);
  if (normalising != NULL)
    describe (stream, "Note", normalising);
  for (guint i = 0; i < notes->n_messages; i++)
    describe (stream, "Note", notes->messages[i]);
  for (guint i = 0; i < comparison->warnings.n_messages; i++)
    describe (stream, "Warning", comparison->warnings.messages[i]);

  g_autofree char *old =
      dg_plain_text (*before->command != '\0' ? before->command : before->title, MOST_HEADER_CHARS);
  g_autofree char *new =
      dg_plain_text (*after->command != '\0' ? after->command : after->title, MOST_HEADER_CHARS);
  fprintf (stream, "cmd: %s; %s\n", old, new);
}

char *
dg_export_dup_name (const char *text)
{
  g_autofree char *name = g_strstrip (dg_plain_text (text, 0));
  return *name != '\0' ? g_steal_pointer (&name) : g_strdup ("???");
}
