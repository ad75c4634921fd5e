#include "model/profile.h"

#include <string.h>

const DgTraits dg_no_traits = { 0 };

/* The count is the one part of a profile that changes. */
static DgProfile *
as_counted (const DgProfile *profile)
{
  return (DgProfile *) profile;
}

DgProfile *
dg_profile_ref (const DgProfile *profile)
{
  g_atomic_int_inc (&as_counted (profile)->ref_count);
  return as_counted (profile);
}

DgProfile *
dg_profile_try_ref (DgProfile *profile)
{
  for (;;)
    {
      const gint count = g_atomic_int_get (&profile->ref_count);
      if (count == 0)
        return NULL;
      if (g_atomic_int_compare_and_exchange (&profile->ref_count, count, count + 1))
        return profile;
    }
}

void
dg_profile_watch_free (DgProfile *profile, void (*on_free) (const DgProfile *profile))
{
  profile->on_free = on_free;
}

/* What a variant shares with its plain profile. */
static void
clear_header (DgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_files; i++)
    g_free (profile->files[i].path);
  for (guint32 i = 0; i < profile->n_derived_events; i++)
    dg_formula_clear (&profile->derived_events[i].formula);
  void *const arrays[] = {
    profile->descriptions, profile->files,       profile->parts,          profile->part_costs,
    profile->events,       profile->totals,      profile->derived_events, profile->magnitudes,
    profile->frames,       profile->frame_costs, profile->frame_samples,  profile->saved_diff,
  };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_free (arrays[i]);
}

DgProfile *
dg_profile_new_variant (const DgProfile *plain, DgProfile *tables, const DgWarnings *notices)
{
  DgProfile *variant = g_new (DgProfile, 1);
  /* Other threads may be counting their references to it. */
  memcpy (variant, plain, offsetof (DgProfile, ref_count));
  variant->ref_count = 1;
  variant->on_free = NULL;
  variant->plain = dg_profile_ref (plain);
  variant->warnings = (DgWarnings){ 0 };
  dg_warnings_append (&variant->warnings, &plain->warnings);
  dg_warnings_append (&variant->warnings, notices);

  variant->strings = tables->strings;
  variant->symbols = tables->symbols;
  variant->symbol_costs = tables->symbol_costs;
  variant->n_symbols = tables->n_symbols;
  variant->lines = tables->lines;
  variant->line_costs = tables->line_costs;
  variant->n_lines = tables->n_lines;
  variant->call_sites = tables->call_sites;
  variant->call_site_costs = tables->call_site_costs;
  variant->n_call_sites = tables->n_call_sites;
  variant->runs = tables->runs;
  variant->n_runs = tables->n_runs;
  variant->summed_counts = tables->summed_counts;
  variant->marks_recursion = tables->marks_recursion;
  clear_header (tables);
  dg_warnings_clear (&tables->warnings);
  g_free (tables);
  return variant;
}

void
dg_profile_unref (DgProfile *profile)
{
  if (profile == NULL || !g_atomic_int_dec_and_test (&profile->ref_count))
    return;
  if (profile->on_free != NULL)
    profile->on_free (profile);

  if (profile->plain == NULL)
    clear_header (profile);
  dg_profile_unref (profile->plain);
  g_free (profile->symbol_of_plain);
  for (guint32 i = 0; i < profile->n_runs; i++)
    {
      dg_profile_unref (profile->runs[i].profile);
      g_free (profile->runs[i].symbol_in_mean);
    }
  void *const arrays[] = {
    profile->symbols,    profile->symbol_costs,    profile->lines, profile->line_costs,
    profile->call_sites, profile->call_site_costs, profile->runs,  profile->summed_counts,
  };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_free (arrays[i]);
  dg_warnings_clear (&profile->warnings);
  dg_string_pool_free (profile->strings);
  g_free (profile);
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

guint32
dg_profile_find_event (const DgProfile *profile, const char *name)
{
  for (guint32 column = 0; column < profile->n_events; column++)
    if (strcmp (profile->events[column].name, name) == 0)
      return column;
  return DG_NO_ID;
}

DgFormula
dg_profile_translate_formula (const DgProfile *from, const DgFormula *formula, const DgProfile *to)
{
  DgFormula translated = { 0 };
  for (guint32 i = 0; i < formula->n_terms; i++)
    {
      const guint32 column =
          dg_profile_find_event (to, from->events[formula->terms[i].column].name);
      if (column != DG_NO_ID)
        dg_formula_add_term (&translated, column, formula->terms[i].factor);
    }
  return translated;
}

gboolean
dg_profile_can_be_read_again (const DgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_files; i++)
    if (!profile->files[i].regular)
      return FALSE;
  return profile->n_files > 0;
}

char *
dg_profile_spell_formula (const DgProfile *profile, const DgFormula *formula)
{
  GString *text = g_string_new (NULL);
  for (guint32 i = 0; i < formula->n_terms; i++)
    g_string_append_printf (text, "%+" G_GINT64_FORMAT " %s ", formula->terms[i].factor,
                            profile->events[formula->terms[i].column].name);
  return g_string_free (text, FALSE);
}

gboolean
dg_name_is_unknown (const char *text)
{
  switch (text[0])
    {
    case '\0':
      return TRUE;
    case '?':
      return strcmp (text, "???") == 0 || strcmp (text, "??") == 0;
    case '~':
      return text[1] == '\0';
    case '[':
      return strcmp (text, "[unknown]") == 0;
    default:
      return FALSE;
    }
}
