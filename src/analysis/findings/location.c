#include "analysis/findings/location.h"

#include <string.h>

#include "model/plain-text.h"

/* The fields in their order. The file is bytes, since a path need not be UTF-8. */
#define STORED_TYPE "(ubayumsubba(uuxxs)msms)"

static void
clear_hunk_line (gpointer line)
{
  g_free (((DgHunkLine *) line)->text);
}

DgLocation *
dg_location_new (DgId row, DgSide side, const char *file, guint32 line)
{
  DgLocation *location = g_atomic_rc_box_new0 (DgLocation);
  *location = (DgLocation){ .row = row, .side = side, .file = g_strdup (file), .line = line };
  location->hunk = g_array_new (FALSE, FALSE, sizeof (DgHunkLine));
  g_array_set_clear_func (location->hunk, clear_hunk_line);
  return location;
}

DgLocation *
dg_location_ref (const DgLocation *location)
{
  return g_atomic_rc_box_acquire ((DgLocation *) location);
}

static void
clear (gpointer data)
{
  DgLocation *location = data;
  g_free (location->file);
  g_free (location->name);
  g_array_unref (location->hunk);
  g_free (location->commit);
  g_free (location->subject);
}

void
dg_location_unref (DgLocation *location)
{
  if (location != NULL)
    g_atomic_rc_box_release_full (location, clear);
}

gboolean
dg_definition_names (const char *definition, const char *function)
{
  const char *colon = strrchr (definition, ':');
  const char *word = colon != NULL ? colon + 1 : definition;
  if (!g_str_has_suffix (function, word))
    return FALSE;
  const char *start = function + strlen (function) - strlen (word);
  return start == function || !(g_ascii_isalnum (start[-1]) || start[-1] == '_');
}

char *
dg_location_serialise (const DgLocation *location)
{
  GVariantBuilder hunk = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(uuxxs)"));
  for (guint i = 0; i < location->hunk->len; i++)
    {
      const DgHunkLine *line = &g_array_index (location->hunk, DgHunkLine, i);
      g_variant_builder_add (&hunk, "(uuxxs)", line->numbers[DG_BEFORE], line->numbers[DG_AFTER],
                             line->costs[DG_BEFORE], line->costs[DG_AFTER], line->text);
    }
  g_autoptr (GVariant) stored = g_variant_ref_sink (g_variant_new (
      "(ub^ayumsubba(uuxxs)msms)", location->row, location->side == DG_AFTER, location->file,
      location->line, location->name, location->edit, location->is_measured, location->only_repeats,
      &hunk, location->commit, location->subject));
  return g_variant_print (stored, FALSE);
}

DgLocation *
dg_location_parse (const char *text, guint32 n_rows, gboolean swaps)
{
  g_autoptr (GVariant) stored =
      g_variant_parse (G_VARIANT_TYPE (STORED_TYPE), text, NULL, NULL, NULL);
  if (stored == NULL)
    return NULL;
  g_autoptr (DgLocation) location = dg_location_new (0, DG_BEFORE, NULL, 0);
  g_autoptr (GVariantIter) hunk = NULL;
  gboolean is_after = FALSE;
  guint32 edit = 0;
  g_variant_get (stored, "(ub^ayumsubba(uuxxs)msms)", &location->row, &is_after, &location->file,
                 &location->line, &location->name, &edit, &location->is_measured,
                 &location->only_repeats, &hunk, &location->commit, &location->subject);
  if (location->row >= n_rows || edit > DG_EDIT_ONLY)
    return NULL;
  location->edit = edit;
  location->side = is_after != swaps ? DG_AFTER : DG_BEFORE;

  const DgSide first = swaps ? DG_AFTER : DG_BEFORE;
  const DgSide second = dg_side_other (first);
  DgHunkLine line;
  const char *code = NULL;
  while (g_variant_iter_next (hunk, "(uuxx&s)", &line.numbers[first], &line.numbers[second],
                              &line.costs[first], &line.costs[second], &code))
    {
      line.text = dg_plain_text (code, 0);
      g_array_append_val (location->hunk, line);
    }
  return g_steal_pointer (&location);
}
