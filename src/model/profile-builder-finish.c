#include <glib/gi18n.h>
#include <string.h>

#include "model/callee-bodies.h"
#include "model/errors.h"
#include "model/event-meaning.h"
#include "model/event-notes.h"
#include "model/profile-builder-private.h"
#include "model/profile-limits.h"
#include "model/symbol-names.h"

gboolean
dg_profile_builder_check (const DgProfileBuilder *builder, GError **error)
{
  switch (builder->failure)
    {
    case DG_BUILD_OK:
      return TRUE;
    case DG_BUILD_NO_MEMORY:
      g_set_error_literal (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                           _ ("there is not enough memory for this profile"));
      break;
    case DG_BUILD_OVERFLOW:
      g_set_error_literal (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                           _ ("a sum of costs or calls overflows 64 bits"));
      break;
    case DG_BUILD_TOO_MANY_EVENTS:
      g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE, _ ("more events than the limit of %u"),
                   DG_MAX_EVENTS);
      break;
    case DG_BUILD_TOO_MANY_SYMBOLS:
      g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE, _ ("more functions than the limit of %u"),
                   DG_MAX_SYMBOLS);
      break;
    case DG_BUILD_TOO_MANY_NAMES:
      g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                   _ ("more names than the limit of %u, or %u MiB of them"), DG_MAX_NAMES,
                   (guint) (DG_MAX_NAME_BYTES >> 20));
      break;
    case DG_BUILD_SAVED_DIFF_TOO_LARGE:
      g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                   _ ("more exported data than the limit of %u MiB"),
                   (guint) (DG_MAX_NAME_BYTES >> 20));
      break;
    case DG_BUILD_TOO_MANY_PARTS:
      g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE, _ ("more parts than the limit of %u"),
                   DG_MAX_PARTS);
      break;
    case DG_BUILD_TOO_MANY_COSTS:
      g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                   _ ("more distinct lines, calls or stacks than the limit of %u costs"),
                   (guint) DG_MAX_COST_CELLS);
      break;
    }
  return FALSE;
}

static gboolean
check_chosen_parts (const DgProfileBuilder *builder, GError **error)
{
  const GArray *chosen = builder->chosen_parts;
  if (chosen == NULL || builder->n_chosen_parts_begun == chosen->len)
    return TRUE;
  const guint n_parts = builder->parts.size;
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
               ngettext ("there is no part %u: the profile has %u part",
                         "there is no part %u: the profile has %u parts", n_parts),
               g_array_index (chosen, guint32, builder->n_chosen_parts_begun) + 1, n_parts);
  return FALSE;
}

static void
take_header (DgProfileBuilder *builder, DgProfile *profile)
{
  const DgProfileFacts *facts = &builder->facts;
  profile->title = builder->title;
  profile->traits = facts->traits;
  profile->creator = facts->creator;
  profile->command = facts->command;
  profile->has_call_counts = facts->has_call_counts;
  profile->has_instructions = facts->has_instructions;
  profile->damaged = facts->damaged;
  profile->lacks_dumps = facts->lacks_dumps;
  profile->warnings = facts->warnings;
  builder->facts.warnings = (DgWarnings){ 0 };
  profile->strings = g_steal_pointer (&builder->strings);

  profile->saved_diff = g_steal_pointer (&builder->saved_diff);
  profile->n_descriptions = builder->descriptions->len;
  profile->descriptions = (const char **) g_ptr_array_steal (builder->descriptions, NULL);
  profile->n_files = builder->files->len;
  profile->files = g_array_steal (builder->files, NULL);
  profile->n_events = builder->events->len;
  profile->events = g_array_steal (builder->events, NULL);
  dg_event_notes_apply ((const DgEventNote *) (const void *) builder->event_notes->data,
                        builder->event_notes->len, profile);
  for (guint32 i = 0; i < profile->n_events; i++)
    dg_event_find_unit (&profile->events[i], profile->traits, profile->strings);
  for (guint32 i = 0; i < profile->n_derived_events; i++)
    dg_event_find_unit (&profile->derived_events[i].event, profile->traits, profile->strings);
}

static void
take_frames (DgProfileBuilder *builder, DgProfile *profile)
{
  g_autofree DgCost *pairs = NULL;
  profile->frames = dg_cost_table_steal (&builder->frames, &pairs, &profile->n_frames);
  const gsize n_cells = (gsize) profile->n_frames * profile->n_events;
  profile->frame_costs = g_new (DgCost, n_cells + 1);
  profile->frame_samples = g_new (DgCost, n_cells + 1);
  for (gsize cell = 0; cell < n_cells; cell++)
    {
      profile->frame_costs[cell] = pairs[2 * cell];
      profile->frame_samples[cell] = pairs[2 * cell + 1];
    }
}

static void
take_symbols (DgProfileBuilder *builder, DgProfile *profile)
{
  g_autofree DgCost *tags = NULL;
  profile->symbols = dg_cost_table_steal (&builder->symbols, &tags, &profile->n_symbols);
  dg_callee_bodies_attach (profile, builder->facts.callees_are_exact ? NULL : tags);
  dg_symbol_names_split (profile);
}

void
dg_profile_sum_lines (DgProfile *profile)
{
  const gsize n_events = profile->n_events;
  memset (profile->symbol_costs, 0, profile->n_symbols * n_events * sizeof (DgCost));
  memset (profile->totals, 0, n_events * sizeof (DgCost));
  memset (profile->magnitudes, 0, n_events * sizeof (DgCost));
  for (DgId line = 0; line < profile->n_lines; line++)
    {
      const DgCost *costs = profile->line_costs + line * n_events;
      DgCost *sums = profile->symbol_costs + profile->lines[line].symbol * n_events;
      for (gsize column = 0; column < n_events; column++)
        {
          sums[column] += costs[column];
          profile->totals[column] += costs[column];
          profile->magnitudes[column] += ABS (costs[column]);
        }
    }
}

DgProfile *
dg_profile_builder_finish (DgProfileBuilder *builder, GError **error)
{
  const gsize n_events = builder->events->len;
  dg_profile_builder_set_width (builder, (guint32) n_events);
  if (builder->symbols.size * n_events > DG_MAX_COST_CELLS && builder->failure == DG_BUILD_OK)
    builder->failure = DG_BUILD_TOO_MANY_COSTS;
  if (!dg_profile_builder_check (builder, error) || !check_chosen_parts (builder, error))
    return NULL;

  g_autoptr (DgProfile) profile = g_new0 (DgProfile, 1);
  profile->ref_count = 1;
  take_header (builder, profile);
  profile->parts = dg_cost_table_steal (&builder->parts, &profile->part_costs, &profile->n_parts);
  profile->lines = dg_cost_table_steal (&builder->lines, &profile->line_costs, &profile->n_lines);
  profile->call_sites =
      dg_cost_table_steal (&builder->call_sites, &profile->call_site_costs, &profile->n_call_sites);
  take_frames (builder, profile);
  take_symbols (builder, profile);

  profile->totals = g_new0 (DgCost, n_events + 1);
  profile->magnitudes = g_new0 (DgCost, n_events + 1);
  profile->symbol_costs = g_try_new (DgCost, profile->n_symbols * n_events + 1);
  if (profile->symbol_costs == NULL)
    {
      builder->failure = DG_BUILD_NO_MEMORY;
      dg_profile_builder_check (builder, error);
      return NULL;
    }
  dg_profile_sum_lines (profile);
  return g_steal_pointer (&profile);
}
