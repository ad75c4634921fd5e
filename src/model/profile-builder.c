#include "model/profile-builder.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/errors.h"
#include "model/event-notes.h"
#include "model/profile-builder-private.h"
#include "model/profile-limits.h"

#define MOST_DESCRIPTIONS 1024U
#define MOST_FORMULA_BYTES 4096U
#define SPARE_NAMES 256U

enum
{
  SYMBOL_KEY = 3,
  LINE_KEY = 3,
  CALL_SITE_KEY = 4
};

G_GNUC_PRINTF (2, 3) static void fail (DgProfileBuilder *builder, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  if (builder->failure == NULL)
    builder->failure = g_error_new_valist (DG_ERROR, DG_ERROR_TOO_LARGE, format, arguments);
  va_end (arguments);
}

#define NO_MEMORY _ ("there is not enough memory for this profile")
#define OVERFLOW _ ("a sum of costs or calls overflows 64 bits")
#define TOO_MANY_EVENTS _ ("more events than the limit of %u"), DG_MAX_EVENTS
#define TOO_MANY_COSTS                                                                             \
  _ ("more distinct lines, calls or stacks than the limit of %u costs"), (guint) DG_MAX_COST_CELLS

static void
clear_file (gpointer file)
{
  g_free (((DgProfileFile *) file)->path);
}

DgProfileBuilder *
dg_profile_builder_new (const char *title)
{
  DgProfileBuilder *builder = g_new0 (DgProfileBuilder, 1);
  builder->strings = dg_string_pool_new ();
  builder->title = dg_profile_builder_keep (builder, title);
  builder->facts.traits = &dg_no_traits;
  builder->facts.creator = "";
  builder->facts.command = "";
  builder->descriptions = g_ptr_array_new ();
  builder->files = g_array_new (FALSE, FALSE, sizeof (DgProfileFile));
  g_array_set_clear_func (builder->files, clear_file);
  builder->events = g_array_new (FALSE, FALSE, sizeof (DgEvent));
  builder->event_notes = g_array_new (FALSE, FALSE, sizeof (DgEventNote));
  builder->magnitudes = g_new0 (DgCost, DG_MAX_EVENTS);

  dg_cost_table_init (&builder->symbols, sizeof (DgSymbol), 0);
  builder->symbol_of_name = g_array_new (FALSE, TRUE, sizeof (DgId));
  dg_cost_table_init (&builder->namesakes, (SYMBOL_KEY + 1) * sizeof (DgId), SYMBOL_KEY);
  dg_cost_table_init (&builder->lines, sizeof (DgLine), LINE_KEY);
  dg_cost_table_init (&builder->call_sites, sizeof (DgCallSite), CALL_SITE_KEY);
  builder->frames = dg_frame_tree_new ();
  dg_cost_table_init (&builder->parts, sizeof (DgPart), 0);
  dg_cost_table_set_width (&builder->symbols, 1);
  return builder;
}

void
dg_profile_builder_free (DgProfileBuilder *builder)
{
  if (builder == NULL)
    return;
  dg_cost_table_clear (&builder->symbols);
  g_array_unref (builder->symbol_of_name);
  dg_cost_table_clear (&builder->namesakes);
  dg_cost_table_clear (&builder->lines);
  dg_cost_table_clear (&builder->call_sites);
  dg_frame_tree_free (builder->frames);
  dg_cost_table_clear (&builder->parts);
  g_ptr_array_unref (builder->descriptions);
  g_free (builder->saved_diff);
  g_array_unref (builder->files);
  g_array_unref (builder->events);
  g_array_unref (builder->event_notes);
  dg_id_map_clear (&builder->chosen_parts);
  g_free (builder->magnitudes);
  g_clear_error (&builder->failure);
  dg_warnings_clear (&builder->facts.warnings);
  dg_string_pool_free (builder->strings);
  g_free (builder);
}

DgProfileFacts *
dg_profile_builder_get_facts (DgProfileBuilder *builder)
{
  return &builder->facts;
}

const char *
dg_profile_builder_get_string (const DgProfileBuilder *builder, DgId id)
{
  return dg_string_pool_get (builder->strings, id);
}

DgId
dg_profile_builder_intern (DgProfileBuilder *builder, const char *text, gsize length)
{
  if (G_UNLIKELY (dg_string_pool_get_size (builder->strings) >= DG_MAX_NAMES ||
                  dg_string_pool_get_bytes (builder->strings) >= DG_MAX_NAME_BYTES))
    {
      fail (builder, _ ("more names than the limit of %u, or %u MiB of them"), DG_MAX_NAMES,
            (guint) (DG_MAX_NAME_BYTES >> 20));
      return DG_EMPTY_STRING;
    }
  return dg_string_pool_intern (builder->strings, text, length);
}

void
dg_profile_builder_expect_string (const DgProfileBuilder *builder, const char *text, gsize length)
{
  dg_string_pool_expect (builder->strings, text, length);
}

const char *
dg_profile_builder_keep (DgProfileBuilder *builder, const char *text)
{
  return dg_string_pool_get (builder->strings,
                             dg_profile_builder_intern (builder, text, strlen (text)));
}

void
dg_profile_builder_add_description (DgProfileBuilder *builder, const char *text)
{
  if (builder->descriptions->len >= MOST_DESCRIPTIONS)
    return;
  const char *kept = dg_profile_builder_keep (builder, text);
  if (!g_ptr_array_find (builder->descriptions, kept, NULL))
    g_ptr_array_add (builder->descriptions, (gpointer) kept);
}

void
dg_profile_builder_add_saved_diff (DgProfileBuilder *builder, const char *line, gsize length)
{
  const gsize needed = builder->saved_diff_length + length + sizeof "\n";
  if (needed > builder->saved_diff_capacity)
    {
      const gsize capacity = MIN (needed + needed / 2, DG_MAX_NAME_BYTES);
      char *grown = needed <= capacity ? g_try_realloc (builder->saved_diff, capacity) : NULL;
      if (grown == NULL)
        {
          if (needed > capacity)
            fail (builder, _ ("more exported data than the limit of %u MiB"),
                  (guint) (DG_MAX_NAME_BYTES >> 20));
          fail (builder, NO_MEMORY);
          return;
        }
      builder->saved_diff = grown;
      builder->saved_diff_capacity = capacity;
    }
  /* A NUL would end the text in the middle of a line. */
  length = strnlen (line, length);
  memcpy (mempcpy (builder->saved_diff + builder->saved_diff_length, line, length), "\n",
          sizeof "\n");
  builder->saved_diff_length += length + 1;
}

void
dg_profile_builder_add_file (DgProfileBuilder *builder, const DgProfileFile *file)
{
  DgProfileFile copy = *file;
  copy.path = g_strdup (file->path);
  g_array_append_val (builder->files, copy);
}

/* Gives every table room for @width events. */
static void
set_width (DgProfileBuilder *builder, guint32 width)
{
  DgCostTable *const tables[] = { &builder->lines, &builder->call_sites, &builder->parts,
                                  &builder->frames->frames, &builder->frames->samples };
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    if ((gsize) tables[i]->size * width > DG_MAX_COST_CELLS)
      fail (builder, TOO_MANY_COSTS);
    else if (!dg_cost_table_set_width (tables[i], width))
      fail (builder, NO_MEMORY);
}

guint32
dg_profile_builder_add_event (DgProfileBuilder *builder, const char *name)
{
  const DgEvent event = { .name = dg_profile_builder_keep (builder, name), .long_name = "" };
  const guint32 n_events = builder->events->len;
  for (guint32 column = 0; column < n_events; column++)
    if (g_array_index (builder->events, DgEvent, column).name == event.name)
      return column;
  if (n_events == DG_MAX_EVENTS)
    {
      fail (builder, TOO_MANY_EVENTS);
      return 0;
    }

  g_array_append_val (builder->events, event);
  /* Widening moves every row, so once there are rows it leaves room to spare. */
  const gboolean has_rows = builder->lines.size + builder->call_sites.size > 0;
  if (n_events >= builder->lines.width)
    set_width (builder, MIN (n_events + 1 + (has_rows ? n_events / 2 : 0), DG_MAX_EVENTS));
  return n_events;
}

guint32
dg_profile_builder_get_n_events (const DgProfileBuilder *builder)
{
  return builder->events->len;
}

const char *
dg_profile_builder_get_event_name (const DgProfileBuilder *builder, guint32 column)
{
  return g_array_index (builder->events, DgEvent, column).name;
}

void
dg_profile_builder_describe_event (DgProfileBuilder *builder, const char *name, const char *formula,
                                   const char *long_name)
{
  const char *kept_name = dg_profile_builder_keep (builder, name);
  guint32 at = 0;
  while (at < builder->event_notes->len &&
         g_array_index (builder->event_notes, DgEventNote, at).name != kept_name)
    at++;
  if (at == DG_MAX_EVENTS)
    {
      fail (builder, TOO_MANY_EVENTS);
      return;
    }
  if (at == builder->event_notes->len)
    {
      const DgEventNote blank = { kept_name, NULL, "" };
      g_array_append_val (builder->event_notes, blank);
    }

  DgEventNote *note = &g_array_index (builder->event_notes, DgEventNote, at);
  if (formula != NULL)
    note->formula =
        dg_profile_builder_keep (builder, strlen (formula) <= MOST_FORMULA_BYTES ? formula : "");
  if (long_name != NULL)
    note->long_name = dg_profile_builder_keep (builder, long_name);
}

void
dg_profile_builder_choose_parts (DgProfileBuilder *builder, const guint32 *parts, guint32 n_parts)
{
  dg_id_map_clear (&builder->chosen_parts);
  for (guint32 i = 0; i < n_parts; i++)
    dg_id_map_add (&builder->chosen_parts, parts[i], i);
  builder->last_chosen_part = n_parts > 0 ? parts[n_parts - 1] : 0;
}

gboolean
dg_profile_builder_is_chosen (const DgProfileBuilder *builder, guint32 part)
{
  return builder->chosen_parts.size == 0 ||
         dg_id_map_get (&builder->chosen_parts, part) != DG_NO_ID;
}

static void
fail_to_grow (DgProfileBuilder *builder, gboolean is_full)
{
  if (is_full)
    fail (builder, TOO_MANY_COSTS);
  else
    fail (builder, NO_MEMORY);
}

DG_ALWAYS_INLINE DgId
find_or_append (DgProfileBuilder *builder, DgCostTable *table, const guint32 *key,
                guint32 key_words)
{
  const DgId id = dg_cost_table_add (table, key, key_words);
  if (G_UNLIKELY (id == DG_NO_ID))
    fail_to_grow (builder, dg_cost_table_is_full (table));
  return id;
}

DgPart *
dg_profile_builder_begin_part (DgProfileBuilder *builder)
{
  if (builder->parts.size >= DG_MAX_PARTS)
    fail (builder, _ ("more parts than the limit of %u"), DG_MAX_PARTS);
  else if (find_or_append (builder, &builder->parts, NULL, 0) == DG_NO_ID &&
           builder->parts.size == 0)
    g_error ("no memory for a profile's first part");

  const guint32 index = builder->parts.size - 1;
  builder->part_is_included = dg_profile_builder_is_chosen (builder, index);
  DgPart *part = dg_cost_table_get_item (&builder->parts, index);
  *part = (DgPart){
    .file = MAX (builder->files->len, 1) - 1,
    .trigger = "",
    .command = "",
    .included = builder->part_is_included,
  };
  return part;
}

const DgCost *
dg_profile_builder_get_part_costs (const DgProfileBuilder *builder)
{
  return dg_cost_table_get_costs (&builder->parts, builder->parts.size - 1);
}

DgId
dg_profile_builder_add_symbol (DgProfileBuilder *builder, DgId object, DgId file, DgId name)
{
  const guint32 key[] = { object, file, name };
  if (name >= builder->symbol_of_name->len)
    g_array_set_size (builder->symbol_of_name, name + SPARE_NAMES);
  DgId *known = &g_array_index (builder->symbol_of_name, DgId, name);
  if (*known != 0 &&
      memcmp (dg_profile_builder_get_symbol (builder, *known - 1), key, sizeof key) != 0)
    {
      const DgId namesake = find_or_append (builder, &builder->namesakes, key, SYMBOL_KEY);
      if (namesake == DG_NO_ID)
        return 0;
      known = (DgId *) dg_cost_table_get_item (&builder->namesakes, namesake) + SYMBOL_KEY;
    }
  if (*known != 0)
    return *known - 1;

  const DgId symbol = find_or_append (builder, &builder->symbols, NULL, 0);
  if (symbol == DG_NO_ID)
    return 0;
  if (symbol == DG_MAX_SYMBOLS)
    fail (builder, _ ("more functions than the limit of %u"), DG_MAX_SYMBOLS);
  memcpy (dg_cost_table_get_item (&builder->symbols, symbol), key, sizeof key);
  *known = symbol + 1;
  return symbol;
}

void
dg_profile_builder_tag_symbol (DgProfileBuilder *builder, DgId symbol, guint32 tag)
{
  if (builder->failure == NULL)
    *dg_cost_table_get_costs (&builder->symbols, symbol) = tag;
}

const DgSymbol *
dg_profile_builder_get_symbol (const DgProfileBuilder *builder, DgId symbol)
{
  return dg_cost_table_get_item (&builder->symbols, symbol);
}

static gboolean
add_checked (gint64 *sum, gint64 value)
{
  return !__builtin_add_overflow (*sum, value, sum) && *sum != G_MININT64;
}

/* @costs are those of the columns from @first. @id is the line's, or DG_NO_ID, and is returned. */
DG_ALWAYS_INLINE DgId
count_self (DgProfileBuilder *builder, DgLine line, DgId id, const DgCost *costs, guint32 first,
            guint32 n_costs)
{
  if (G_UNLIKELY (builder->failure != NULL))
    return id;
  DgCost *part_costs = dg_cost_table_get_costs (&builder->parts, builder->parts.size - 1);
  for (guint32 i = 0; i < n_costs; i++)
    {
      if (G_UNLIKELY (costs[i] == G_MININT64 ||
                      !add_checked (&builder->magnitudes[first + i], ABS (costs[i]))))
        {
          fail (builder, OVERFLOW);
          return id;
        }
      part_costs[first + i] += costs[i];
    }
  if (!builder->part_is_included)
    return id;

  if (id == DG_NO_ID)
    {
      const guint32 key[] = { line.symbol, line.file, line.line };
      if (line.symbol != builder->lines.owner)
        dg_cost_table_focus (&builder->lines, line.symbol);
      id = find_or_append (builder, &builder->lines, key, LINE_KEY);
    }
  DgCost *sums = id != DG_NO_ID ? dg_cost_table_get_costs (&builder->lines, id) + first : NULL;
  for (guint32 i = 0; sums != NULL && i < n_costs; i++)
    sums[i] += costs[i];
  return id;
}

void
dg_profile_builder_add_self (DgProfileBuilder *builder, DgLine line, const DgCost *costs,
                             guint32 n_costs)
{
  count_self (builder, line, DG_NO_ID, costs, 0, n_costs);
}

DgId
dg_profile_builder_add_self_at (DgProfileBuilder *builder, DgLine line, DgId id,
                                const DgCost *costs, guint32 n_costs)
{
  return count_self (builder, line, id, costs, 0, n_costs);
}

static DgId
find_call_site (DgProfileBuilder *builder, DgCallSite site)
{
  const guint32 key[] = { site.caller, site.callee, site.file, site.line };
  const DgId owner = builder->facts.lists_callers ? site.callee : site.caller;
  if (owner != builder->call_sites.owner)
    dg_cost_table_focus (&builder->call_sites, owner);
  return find_or_append (builder, &builder->call_sites, key, CALL_SITE_KEY);
}

DgId
dg_profile_builder_add_call_site (DgProfileBuilder *builder, DgCallSite site)
{
  return builder->failure == NULL ? find_call_site (builder, site) : DG_NO_ID;
}

const DgCostTable *
dg_profile_builder_get_call_sites (const DgProfileBuilder *builder)
{
  return &builder->call_sites;
}

void
dg_profile_builder_add_call (DgProfileBuilder *builder, DgCallSite site, const DgCost *costs,
                             guint32 n_costs)
{
  if (builder->failure != NULL || !builder->part_is_included)
    return;
  const DgId id = find_call_site (builder, site);
  if (id == DG_NO_ID)
    return;

  DgCallSite *stored = dg_cost_table_get_item (&builder->call_sites, id);
  DgCost *sums = dg_cost_table_get_costs (&builder->call_sites, id);
  gboolean fits = add_checked (&stored->count, site.count);
  for (guint32 i = 0; i < n_costs; i++)
    fits &= add_checked (&sums[i], costs[i]);
  if (!fits)
    fail (builder, OVERFLOW);
}

DgFrameTree *
dg_profile_builder_get_frames (DgProfileBuilder *builder)
{
  return builder->frames;
}

static const DgFrame *
get_frame (const DgProfileBuilder *builder, DgId frame)
{
  return dg_cost_table_get_item (&builder->frames->frames, frame);
}

static void
check_frames (DgProfileBuilder *builder)
{
  if (builder->frames->has_failed)
    fail_to_grow (builder, dg_frame_tree_is_full (builder->frames));
}

DgId
dg_profile_builder_add_frame (DgProfileBuilder *builder, DgId parent, DgId symbol)
{
  if (builder->failure != NULL || (builder->parts.size > 0 && !builder->part_is_included))
    return 0;
  const guint32 n_earlier = builder->frames->frames.size;
  const DgId frame = dg_frame_tree_add (builder->frames, parent, symbol);
  check_frames (builder);
  if (frame == n_earlier && parent != DG_NO_ID && !builder->facts.traits->places_calls)
    {
      const DgId caller = get_frame (builder, parent)->symbol;
      const DgId file = dg_profile_builder_get_symbol (builder, caller)->file;
      find_call_site (builder, (DgCallSite){ .caller = caller, .callee = symbol, .file = file });
    }
  return frame;
}

void
dg_profile_builder_add_frame_cost (DgProfileBuilder *builder, DgId frame, guint32 column,
                                   DgCost cost, gint64 n_samples)
{
  if (builder->failure == NULL && builder->part_is_included)
    dg_frame_tree_add_costs (builder->frames, frame, column, 1, &cost,
                             n_samples != 0 ? &n_samples : NULL);
}

void
dg_profile_builder_add_samples (DgProfileBuilder *builder, DgId frame, DgId file, guint32 line,
                                guint32 column, DgCost cost, gint64 n_samples)
{
  DgLine place = { 0, file, line };
  if (builder->failure == NULL && builder->part_is_included)
    place.symbol = get_frame (builder, frame)->symbol;
  count_self (builder, place, DG_NO_ID, &cost, column, 1);
  dg_profile_builder_add_frame_cost (builder, frame, column, cost, n_samples);
}

gboolean
dg_profile_builder_has_failed (const DgProfileBuilder *builder)
{
  return builder->failure != NULL;
}

gboolean
dg_profile_builder_check (const DgProfileBuilder *builder, GError **error)
{
  if (builder->failure != NULL)
    g_propagate_error (error, g_error_copy (builder->failure));
  return builder->failure == NULL;
}

gboolean
dg_profile_builder_close (DgProfileBuilder *builder, DgCost **symbol_costs, GError **error)
{
  const gsize n_cells = (gsize) builder->symbols.size * builder->events->len;
  check_frames (builder);
  set_width (builder, builder->events->len);
  if (n_cells > DG_MAX_COST_CELLS)
    fail (builder, TOO_MANY_COSTS);
  else if ((*symbol_costs = g_try_new (DgCost, n_cells + 1)) == NULL)
    fail (builder, NO_MEMORY);
  return dg_profile_builder_check (builder, error);
}
