/* Hands a builder's tables over to a profile. */
#include <glib/gi18n.h>

#include "model/callee-bodies.h"
#include "model/errors.h"
#include "model/event-meaning.h"
#include "model/event-notes.h"
#include "model/profile-builder-private.h"
#include "model/profile-builder.h"
#include "model/symbol-names.h"

static gboolean
check_chosen_parts (const DgProfileBuilder *builder, GError **error)
{
  const guint n_parts = builder->parts.size;
  if (builder->chosen_parts.size == 0 || builder->last_chosen_part < n_parts)
    return TRUE;
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
               ngettext ("there is no part %u: the profile has %u part",
                         "there is no part %u: the profile has %u parts", n_parts),
               builder->last_chosen_part + 1, n_parts);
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
take_symbols (DgProfileBuilder *builder, DgProfile *profile)
{
  g_autofree DgCost *tags = NULL;
  profile->symbols = dg_cost_table_steal (&builder->symbols, &tags, &profile->n_symbols);
  dg_callee_bodies_attach (profile, builder->facts.callees_are_exact ? NULL : tags);
  dg_symbol_names_split (profile);
}

DgProfile *
dg_profile_builder_finish (DgProfileBuilder *builder, GError **error)
{
  const gsize n_events = builder->events->len;
  g_autofree DgCost *symbol_costs = NULL;
  if (!dg_profile_builder_close (builder, &symbol_costs, error) ||
      !check_chosen_parts (builder, error))
    return NULL;

  DgProfile *profile = g_new0 (DgProfile, 1);
  profile->ref_count = 1;
  take_header (builder, profile);
  profile->parts = dg_cost_table_steal (&builder->parts, &profile->part_costs, &profile->n_parts);
  profile->lines = dg_cost_table_steal (&builder->lines, &profile->line_costs, &profile->n_lines);
  profile->call_sites =
      dg_cost_table_steal (&builder->call_sites, &profile->call_site_costs, &profile->n_call_sites);
  dg_frame_tree_hand_over (builder->frames, profile);
  take_symbols (builder, profile);

  profile->totals = g_new0 (DgCost, n_events + 1);
  profile->magnitudes = g_new0 (DgCost, n_events + 1);
  profile->symbol_costs = g_steal_pointer (&symbol_costs);
  dg_profile_sum_lines (profile);
  return profile;
}
