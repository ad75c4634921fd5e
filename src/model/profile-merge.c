#include "model/profile-merge.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/errors.h"
#include "model/path-aliases.h"
#include "model/profile-builder.h"

/* One profile on its way into the builder. */
typedef struct
{
  DgProfileBuilder *builder;
  const DgProfile *profile;
  /* Where its strings, symbols and events went. */
  DgId *strings;
  DgId *symbols;
  guint32 *columns;
  DgCost *costs;
  guint32 n_costs;
} Transfer;

/* The long name is where Callgrind gives the unit. */
static gboolean
all_have_event (DgProfile *const *profiles, guint32 n_profiles, const char *name)
{
  const char *known = "";
  for (guint32 i = 0; i < n_profiles; i++)
    {
      const guint32 column = dg_profile_find_event (profiles[i], name);
      if (column == DG_NO_ID)
        return FALSE;
      const char *long_name = profiles[i]->events[column].long_name;
      if (known[0] == '\0')
        known = long_name;
      else if (long_name[0] != '\0' && strcmp (long_name, known) != 0)
        return FALSE;
    }
  return TRUE;
}

static void
describe_derived_events (DgProfileBuilder *builder, const DgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_derived_events; i++)
    {
      const DgDerivedEvent *derived = &profile->derived_events[i];
      g_autofree char *formula = dg_profile_spell_formula (profile, &derived->formula);
      dg_profile_builder_describe_event (builder, derived->event.name, formula,
                                         derived->event.long_name);
    }
}

static gboolean
add_common_events (DgProfileBuilder *builder, DgProfile *const *profiles, guint32 n_profiles,
                   GError **error)
{
  const DgProfile *first = profiles[0];
  for (guint32 column = 0; column < first->n_events; column++)
    {
      const DgEvent *event = &first->events[column];
      if (!all_have_event (profiles, n_profiles, event->name))
        continue;
      dg_profile_builder_add_event (builder, event->name);
      if (event->long_name[0] != '\0')
        dg_profile_builder_describe_event (builder, event->name, NULL, event->long_name);
    }
  describe_derived_events (builder, first);
  if (dg_profile_builder_get_n_events (builder) > 0)
    return TRUE;
  g_set_error (error, DG_ERROR, DG_ERROR_NO_COMMON_EVENT,
               _ ("%s: the files of this side have no event in common"), first->title);
  return FALSE;
}

static gboolean
check_same_kind (DgProfile *const *profiles, guint32 n_profiles, GError **error)
{
  const DgProfile *sampled = NULL;
  const DgProfile *counted = NULL;
  for (guint32 i = 0; i < n_profiles; i++)
    if (profiles[i]->n_frames > 0)
      sampled = profiles[i];
    else if (profiles[i]->n_lines > 0)
      counted = profiles[i];
  if (sampled == NULL || counted == NULL)
    return TRUE;
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
               _ ("%s holds stacks and %s does not, so they cannot be one side"), sampled->title,
               counted->title);
  return FALSE;
}

static DgId
transfer_string (Transfer *transfer, DgId id)
{
  const DgStringPool *pool = transfer->profile->strings;
  if (transfer->strings[id] == DG_EMPTY_STRING)
    transfer->strings[id] = dg_profile_builder_intern (
        transfer->builder, dg_string_pool_get (pool, id), dg_string_pool_get_length (pool, id));
  return transfer->strings[id];
}

static const DgCost *
transfer_costs (Transfer *transfer, const DgCost *table, DgId item)
{
  const DgCost *costs = dg_profile_costs (transfer->profile, table, item);
  for (guint32 column = 0; column < transfer->profile->n_events; column++)
    if (transfer->columns[column] != DG_NO_ID)
      transfer->costs[transfer->columns[column]] = costs[column];
  return transfer->costs;
}

static void
transfer_header (Transfer *transfer)
{
  DgProfileBuilder *builder = transfer->builder;
  const DgProfile *profile = transfer->profile;
  DgProfileFacts *facts = dg_profile_builder_get_facts (builder);
  facts->damaged |= profile->damaged;
  facts->lacks_dumps |= profile->lacks_dumps;
  facts->has_call_counts &= profile->has_call_counts;
  facts->has_instructions &= profile->has_instructions;
  dg_warnings_append (&facts->warnings, &profile->warnings);
  if (profile->n_events > transfer->n_costs)
    dg_warnings_add (&facts->warnings,
                     _ ("%s: events that the other files of its side lack, or count in another "
                        "unit, are left out"),
                     profile->title);

  for (guint32 i = 0; i < profile->n_descriptions; i++)
    dg_profile_builder_add_description (builder, profile->descriptions[i]);
  for (guint32 i = 0; i < profile->n_files; i++)
    dg_profile_builder_add_file (builder, &profile->files[i]);
  DgPart *part = dg_profile_builder_begin_part (builder);
  part->pid = profile->n_parts > 0 ? profile->parts[0].pid : 0;
  part->command = dg_profile_builder_keep (builder, profile->command);

  for (guint32 column = 0; column < profile->n_events; column++)
    transfer->columns[column] = DG_NO_ID;
  for (guint32 column = 0; column < transfer->n_costs; column++)
    transfer->columns[dg_profile_find_event (
        profile, dg_profile_builder_get_event_name (builder, column))] = column;
}

static void
transfer_frames (Transfer *transfer)
{
  const DgProfile *profile = transfer->profile;
  g_autofree DgId *frames = g_new0 (DgId, (gsize) profile->n_frames + 1);
  for (DgId id = 0; id < profile->n_frames; id++)
    {
      const DgFrame *frame = &profile->frames[id];
      frames[id] = dg_profile_builder_add_frame (
          transfer->builder, frame->parent == DG_NO_ID ? DG_NO_ID : frames[frame->parent],
          transfer->symbols[frame->symbol]);
      const DgCost *costs = dg_profile_costs (profile, profile->frame_costs, id);
      const DgCost *samples = dg_profile_costs (profile, profile->frame_samples, id);
      for (guint32 column = 0; column < profile->n_events; column++)
        if (transfer->columns[column] != DG_NO_ID)
          dg_profile_builder_add_frame_cost (transfer->builder, frames[id],
                                             transfer->columns[column], costs[column],
                                             samples[column]);
    }
}

static void
transfer_aliases (Transfer *transfer, const DgProfile *first, DgMergeMode mode)
{
  g_autofree DgId *aliases = dg_path_aliases_new (transfer->profile, first, mode == DG_MERGE_MEAN);
  for (DgId id = 0; id < dg_string_pool_get_size (transfer->profile->strings); id++)
    if (aliases[id] != DG_NO_ID)
      transfer->strings[id] =
          dg_profile_builder_intern (transfer->builder, dg_profile_string (first, aliases[id]),
                                     dg_string_pool_get_length (first->strings, aliases[id]));
}

static DgRun
add_profile (DgProfileBuilder *builder, DgProfile *profile, const DgProfile *first,
             DgMergeMode mode)
{
  const guint32 n_costs = dg_profile_builder_get_n_events (builder);
  g_autofree DgId *strings = g_new0 (DgId, dg_string_pool_get_size (profile->strings));
  g_autofree DgCost *costs = g_new0 (DgCost, n_costs);
  g_autofree guint32 *columns = g_new0 (guint32, profile->n_events);
  const DgRun run = { profile, g_new0 (DgId, (gsize) profile->n_symbols + 1) };
  Transfer transfer = { builder, profile, strings, run.symbol_in_mean, columns, costs, n_costs };
  transfer_header (&transfer);
  transfer_aliases (&transfer, first, mode);

  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      const DgSymbol *symbol = &profile->symbols[id];
      const DgId object = transfer_string (&transfer, symbol->object);
      const DgId file = transfer_string (&transfer, symbol->file);
      transfer.symbols[id] = dg_profile_builder_add_symbol (
          builder, object, file, transfer_string (&transfer, symbol->name));
    }
  for (DgId id = 0; id < profile->n_lines; id++)
    {
      DgLine line = profile->lines[id];
      line.symbol = transfer.symbols[line.symbol];
      line.file = transfer_string (&transfer, line.file);
      dg_profile_builder_add_self (builder, line,
                                   transfer_costs (&transfer, profile->line_costs, id), n_costs);
    }
  for (DgId id = 0; id < profile->n_call_sites; id++)
    {
      DgCallSite site = profile->call_sites[id];
      site.caller = transfer.symbols[site.caller];
      site.callee = transfer.symbols[site.callee];
      site.file = transfer_string (&transfer, site.file);
      dg_profile_builder_add_call (
          builder, site, transfer_costs (&transfer, profile->call_site_costs, id), n_costs);
    }
  transfer_frames (&transfer);
  return run;
}

/* To the nearest, with halves going up, so that adding a multiple of @n never changes the error. */
static DgCost
divide (DgCost sum, gint64 n)
{
  const DgCost rest = sum % n;
  return sum / n + (2 * rest >= n) - (2 * rest < -n);
}

/* Rounds running sums instead of single costs. Taken symbol by symbol, each symbol and the total
 * are then within 1 of the true mean, and lines and frames still agree. */
static void
divide_by_symbol (DgProfile *profile, DgCost *table, const DgId *first_symbol, gsize stride,
                  guint32 n_items, guint32 n_runs)
{
  g_auto (DgIdGroups) order = { 0 };
  dg_id_groups_init (&order, profile->n_symbols, first_symbol, stride, n_items);
  g_autofree DgCost *sums = g_new0 (DgCost, profile->n_events);
  for (guint32 i = 0; i < n_items; i++)
    for (guint32 column = 0; column < profile->n_events; column++)
      {
        DgCost *cost = &table[(gsize) order.ids[i] * profile->n_events + column];
        const DgCost earlier = divide (sums[column], n_runs);
        sums[column] += *cost;
        *cost = divide (sums[column], n_runs) - earlier;
      }
}

static void
turn_sums_into_means (DgProfile *profile, guint32 n_runs)
{
  divide_by_symbol (profile, profile->line_costs, &profile->lines->symbol, sizeof (DgLine),
                    profile->n_lines, n_runs);
  divide_by_symbol (profile, profile->frame_costs, &profile->frames->symbol, sizeof (DgFrame),
                    profile->n_frames, n_runs);
  for (gsize cell = 0; cell < (gsize) profile->n_call_sites * profile->n_events; cell++)
    profile->call_site_costs[cell] = divide (profile->call_site_costs[cell], n_runs);
  profile->summed_counts = g_new (gint64, (gsize) profile->n_call_sites + 1);
  for (DgId site = 0; site < profile->n_call_sites; site++)
    {
      profile->summed_counts[site] = profile->call_sites[site].count;
      profile->call_sites[site].count = divide (profile->call_sites[site].count, n_runs);
    }
  dg_profile_sum_lines (profile);
}

static DgProfileBuilder *
start_builder (DgProfile *const *profiles, guint32 n_profiles, DgMergeMode mode)
{
  const DgProfile *first = profiles[0];
  const guint n_more = n_profiles - 1;
  g_autofree char *title =
      mode == DG_MERGE_MEAN
          ? g_strdup_printf (ngettext ("%s (mean of %u run)", "%s (mean of %u runs)", n_profiles),
                             first->title, n_profiles)
          : g_strdup_printf (ngettext ("%s and %u more file", "%s and %u more files", n_more),
                             first->title, n_more);
  DgProfileBuilder *builder = dg_profile_builder_new (title);
  DgProfileFacts *facts = dg_profile_builder_get_facts (builder);
  facts->traits = first->traits;
  facts->creator = dg_profile_builder_keep (builder, first->creator);
  facts->command = dg_profile_builder_keep (builder, first->command);
  facts->has_call_counts = TRUE;
  facts->has_instructions = TRUE;
  facts->callees_are_exact = TRUE;
  return builder;
}

DgProfile *
dg_profile_merge (DgProfile *const *profiles, guint32 n_profiles, DgMergeMode mode, GError **error)
{
  if (n_profiles == 1)
    return dg_profile_ref (profiles[0]);

  g_autoptr (DgProfileBuilder) builder = start_builder (profiles, n_profiles, mode);
  if (!check_same_kind (profiles, n_profiles, error) ||
      !add_common_events (builder, profiles, n_profiles, error))
    return NULL;

  g_autofree DgRun *runs = g_new0 (DgRun, n_profiles);
  for (guint32 i = 0; i < n_profiles; i++)
    runs[i] = add_profile (builder, profiles[i], profiles[0], mode);
  DgProfile *merged = dg_profile_builder_finish (builder, error);
  if (merged == NULL)
    g_prefix_error (error, "%s: ", profiles[0]->title);

  if (merged != NULL && mode == DG_MERGE_MEAN)
    {
      turn_sums_into_means (merged, n_profiles);
      for (guint32 i = 0; i < n_profiles; i++)
        dg_profile_ref (profiles[i]);
      merged->runs = g_steal_pointer (&runs);
      merged->n_runs = n_profiles;
    }
  for (guint32 i = 0; runs != NULL && i < n_profiles; i++)
    g_free (runs[i].symbol_in_mean);
  return merged;
}
