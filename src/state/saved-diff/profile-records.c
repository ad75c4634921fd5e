#include "state/saved-diff/profile-records.h"

#include <string.h>

#include "model/profile-builder.h"
#include "model/profile-limits.h"
#include "model/profile-merge.h"
#include "readers/formats.h"

static void
write_event (DgSavedWriter *writer, const char *keyword, const DgEvent *event)
{
  dg_saved_write_text (writer, keyword, event->name);
  dg_saved_put_text (writer, event->long_name);
}

static void
write_header (DgSavedWriter *writer, const DgProfile *profile)
{
  dg_saved_write_text (writer, "profile", profile->title);
  dg_saved_put_text (writer, profile->traits->id);
  dg_saved_put_text (writer, profile->creator);
  dg_saved_put_text (writer, profile->command);
  dg_saved_put_integer (writer, profile->has_call_counts != FALSE);
  dg_saved_put_integer (writer, profile->damaged != FALSE);
  if (profile->lacks_dumps)
    dg_saved_begin_record (writer, "partial");
  for (guint32 i = 0; i < profile->n_descriptions; i++)
    dg_saved_write_text (writer, "desc", profile->descriptions[i]);
  for (guint i = 0; i < profile->warnings.n_messages; i++)
    dg_saved_write_text (writer, "warning", profile->warnings.messages[i]);
  for (guint32 i = 0; i < profile->n_events; i++)
    write_event (writer, "event", &profile->events[i]);
  for (guint32 i = 0; i < profile->n_derived_events; i++)
    {
      g_autofree char *formula =
          dg_profile_spell_formula (profile, &profile->derived_events[i].formula);
      write_event (writer, "derived", &profile->derived_events[i].event);
      dg_saved_put_text (writer, formula);
    }
}

static void
put_costs (DgSavedWriter *writer, const DgProfile *profile, const DgCost *table, DgId item)
{
  dg_saved_put_costs (writer, dg_profile_costs (profile, table, item), profile->n_events);
}

static void
write_frames (DgSavedWriter *writer, const DgProfile *profile)
{
  for (DgId id = 0; id < profile->n_frames && dg_saved_begin_record (writer, "frame"); id++)
    {
      dg_saved_put_id (writer, profile->frames[id].parent);
      dg_saved_put_id (writer, profile->frames[id].symbol);
      for (guint32 column = 0; column < profile->n_events; column++)
        {
          dg_saved_put_integer (writer,
                                dg_profile_costs (profile, profile->frame_costs, id)[column]);
          dg_saved_put_integer (writer,
                                dg_profile_costs (profile, profile->frame_samples, id)[column]);
        }
    }
}

static void
write_profile (DgSavedWriter *writer, const DgProfile *profile)
{
  g_autofree DgId *numbers = g_new0 (DgId, dg_string_pool_get_size (profile->strings));
  write_header (writer, profile);
  for (DgId id = 0; id < profile->n_symbols && dg_saved_begin_record (writer, "symbol"); id++)
    {
      if (id + DG_STRINGS_AHEAD < profile->n_symbols)
        dg_saved_expect_text (
            writer, dg_profile_string (profile, profile->symbols[id + DG_STRINGS_AHEAD].name));
      dg_saved_put_string (writer, profile, profile->symbols[id].object, numbers);
      dg_saved_put_string (writer, profile, profile->symbols[id].file, numbers);
      dg_saved_put_string (writer, profile, profile->symbols[id].name, numbers);
    }
  for (DgId id = 0; id < profile->n_lines && dg_saved_begin_record (writer, "l"); id++)
    {
      const DgLine *line = &profile->lines[id];
      dg_saved_put_id (writer, line->symbol);
      dg_saved_put_string (writer, profile, line->file, numbers);
      dg_saved_put_integer (writer, line->line);
      put_costs (writer, profile, profile->line_costs, id);
    }
  for (DgId id = 0; id < profile->n_call_sites && dg_saved_begin_record (writer, "c"); id++)
    {
      const DgCallSite *site = &profile->call_sites[id];
      dg_saved_put_id (writer, site->caller);
      dg_saved_put_id (writer, site->callee);
      dg_saved_put_string (writer, profile, site->file, numbers);
      dg_saved_put_integer (writer, site->line);
      dg_saved_put_integer (writer, site->count);
      put_costs (writer, profile, profile->call_site_costs, id);
    }
  write_frames (writer, profile);
}

void
dg_saved_write_side (DgSavedWriter *writer, const DgProfile *profile)
{
  dg_saved_begin_record (writer, "side");
  dg_saved_put_integer (writer, MAX (profile->n_runs, 1));
  if (profile->n_runs == 0)
    write_profile (writer, profile);
  for (guint32 i = 0; i < profile->n_runs; i++)
    write_profile (writer, profile->runs[i].profile);
}

static void
read_facts (DgSavedReader *reader, DgProfileBuilder *builder)
{
  DgProfileFacts *facts = dg_profile_builder_get_facts (builder);
  facts->traits = dg_formats_find_traits (dg_saved_get_text (reader));
  facts->creator = dg_profile_builder_keep (builder, dg_saved_get_text (reader));
  facts->command = dg_profile_builder_keep (builder, dg_saved_get_text (reader));
  facts->has_call_counts = dg_saved_get_integer (reader, 0, 1) != 0;
  facts->damaged = dg_saved_get_integer (reader, 0, 1) != 0;
  facts->lacks_dumps = dg_saved_take_record (reader, "partial");
  facts->callees_are_exact = TRUE;
  while (dg_saved_take_record (reader, "desc"))
    dg_profile_builder_add_description (builder, dg_saved_get_text (reader));
  while (dg_saved_take_record (reader, "warning"))
    dg_warnings_add (&facts->warnings, "%s", dg_saved_get_text (reader));
}

static void
read_events (DgSavedReader *reader, DgProfileBuilder *builder)
{
  for (guint32 column = 0; dg_saved_take_record (reader, "event"); column++)
    {
      const char *name = dg_saved_get_text (reader);
      const char *long_name = dg_saved_get_text (reader);
      reader->failed |= *name == '\0' || dg_profile_builder_add_event (builder, name) != column;
      if (*long_name != '\0')
        dg_profile_builder_describe_event (builder, name, NULL, long_name);
    }
  reader->failed |= dg_profile_builder_get_n_events (builder) == 0;
  while (dg_saved_take_record (reader, "derived"))
    {
      const char *name = dg_saved_get_text (reader);
      const char *long_name = dg_saved_get_text (reader);
      dg_profile_builder_describe_event (builder, name, dg_saved_get_text (reader), long_name);
    }
}

static DgId
get_string (DgSavedReader *reader, DgProfileBuilder *builder)
{
  const char *text = dg_saved_get_text (reader);
  return dg_profile_builder_intern (builder, text, strlen (text));
}

static guint32
read_symbols (DgSavedReader *reader, DgProfileBuilder *builder)
{
  guint32 n_symbols = 0;
  while (dg_saved_take_record (reader, "symbol"))
    {
      const DgId object = get_string (reader, builder);
      const DgId file = get_string (reader, builder);
      const DgId name = get_string (reader, builder);
      reader->failed |= dg_profile_builder_add_symbol (builder, object, file, name) != n_symbols++;
    }
  return n_symbols;
}

static void
read_costs (DgSavedReader *reader, DgProfileBuilder *builder, guint32 n_symbols)
{
  const guint32 n_events = dg_profile_builder_get_n_events (builder);
  DgCost costs[2 * DG_MAX_EVENTS] = { 0 };
  while (dg_saved_take_record (reader, "l"))
    {
      DgLine line;
      line.symbol = dg_saved_get_id (reader, n_symbols);
      line.file = get_string (reader, builder);
      line.line = (guint32) dg_saved_get_integer (reader, 0, G_MAXUINT32);
      dg_saved_get_costs (reader, costs, n_events);
      if (!reader->failed)
        dg_profile_builder_add_self (builder, line, costs, n_events);
    }
  while (dg_saved_take_record (reader, "c"))
    {
      DgCallSite site;
      site.caller = dg_saved_get_id (reader, n_symbols);
      site.callee = dg_saved_get_id (reader, n_symbols);
      site.file = get_string (reader, builder);
      site.line = (guint32) dg_saved_get_integer (reader, 0, G_MAXUINT32);
      site.count = dg_saved_get_integer (reader, -DG_COST_MAX, DG_COST_MAX);
      dg_saved_get_costs (reader, costs, n_events);
      if (!reader->failed)
        dg_profile_builder_add_call (builder, site, costs, n_events);
    }
  for (DgId frame = 0; dg_saved_take_record (reader, "frame"); frame++)
    {
      const DgId parent = dg_saved_get_optional_id (reader, frame);
      const DgId symbol = dg_saved_get_id (reader, n_symbols);
      dg_saved_get_costs (reader, costs, 2 * n_events);
      reader->failed =
          reader->failed || dg_profile_builder_add_frame (builder, parent, symbol) != frame;
      for (gsize column = 0; column < n_events && !reader->failed; column++)
        dg_profile_builder_add_frame_cost (builder, frame, column, costs[2 * column],
                                           costs[2 * column + 1]);
    }
}

static DgProfile *
read_profile (DgSavedReader *reader, const DgProfile *file)
{
  if (!dg_saved_need_record (reader, "profile"))
    return NULL;
  g_autoptr (DgProfileBuilder) builder = dg_profile_builder_new (dg_saved_get_text (reader));
  for (guint32 i = 0; i < file->n_files; i++)
    dg_profile_builder_add_file (builder, &file->files[i]);
  read_facts (reader, builder);
  read_events (reader, builder);
  dg_profile_builder_begin_part (builder);
  read_costs (reader, builder, read_symbols (reader, builder));
  return reader->failed ? NULL : dg_profile_builder_finish (builder, NULL);
}

DgProfile *
dg_saved_read_side (DgSavedReader *reader, const DgProfile *file)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_profile_unref);
  dg_saved_need_record (reader, "side");
  const gint64 n_runs = dg_saved_get_integer (reader, 1, DG_MAX_PARTS);
  while (!reader->failed && runs->len < n_runs)
    {
      DgProfile *run = read_profile (reader, file);
      reader->failed = run == NULL;
      g_ptr_array_add (runs, run);
    }
  DgProfile *profile = reader->failed ? NULL
                                      : dg_profile_merge ((DgProfile *const *) runs->pdata,
                                                          runs->len, DG_MERGE_MEAN, NULL);
  reader->failed = profile == NULL;
  return profile;
}
