#include "state/saved-diff/saved-diff.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/errors.h"
#include "state/saved-diff/profile-records.h"

static const char *const normalise_names[] = {
  [DG_NORMALISE_NONE] = "",
  [DG_NORMALISE_TOTALS] = "totals",
  [DG_NORMALISE_FACTOR] = "factor",
  [DG_NORMALISE_PER_CALL] = "per-call",
};

static const char *const reason_names[] = {
  "",           "name",  "address",          "number",    "rule",
  "decoration", "cpu",   "number-or-folder", "signature", "namesake",
  "nameless",   "order", "renamed",          "joined",    "split",
};
G_STATIC_ASSERT (G_N_ELEMENTS (reason_names) == DG_REASON_SPLIT + 1);

static void
write_measure (DgSavedWriter *writer, const DgDeltas *deltas)
{
  char factor[G_ASCII_DTOSTR_BUF_SIZE];
  dg_saved_write_text (writer, "measure", dg_deltas_get_event (deltas)->name);
  dg_saved_put_text (writer, deltas->measure.after_event);
  dg_saved_put_text (writer, normalise_names[deltas->measure.normalise]);
  dg_saved_put_text (writer, g_ascii_dtostr (factor, sizeof factor, deltas->measure.factor));
  dg_saved_put_text (writer, deltas->measure.function);
}

static void
write_row (DgSavedWriter *writer, const DgComparison *comparison, DgId id)
{
  const DgRow *row = &comparison->rows[id];
  if (id + DG_STRINGS_AHEAD < comparison->n_rows)
    dg_saved_expect_text (writer, row[DG_STRINGS_AHEAD].name);
  dg_saved_put_text (writer, row->name);
  dg_saved_put_text (writer, row->scope);
  dg_saved_put_text (writer, row->file);
  dg_saved_put_text (writer, row->object);
  dg_saved_put_text (writer, dg_pairing_get_id (row->pairing));
  dg_saved_put_id (writer, row->inlined_into);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgIdList symbols = dg_comparison_get_symbols (comparison, id, side);
      dg_saved_put_text (writer, row->side_name[side]);
      dg_saved_put_text (writer, row->full_name[side]);
      dg_saved_put_integer (writer, symbols.n);
      for (guint32 i = 0; i < symbols.n; i++)
        dg_saved_put_id (writer, symbols.ids[i]);
    }

  const DgEvidence *evidence = &row->evidence;
  dg_saved_write_text (writer, "why", reason_names[evidence->reason]);
  dg_saved_put_costs (writer,
                      (const DgCost[]){ evidence->by_place, evidence->same_calls,
                                        evidence->same_cost, evidence->n_shared_neighbours },
                      4);
}

/* Findings follow from the profiles, but their locations also from sources that may be gone. */
static void
write_location (DgSavedWriter *writer, const DgFinding *cause)
{
  if (cause->location == NULL)
    return;
  g_autofree char *text = dg_location_serialise (cause->location);
  dg_saved_write_text (writer, "location", text);
}

void
dg_saved_diff_list (const DgDiff *diff, GString *lines, GCancellable *cancellable)
{
  const DgComparison *comparison = diff->comparison;
  g_auto (DgSavedWriter) writer;
  dg_saved_writer_init (&writer, lines, cancellable);
  dg_saved_begin_record (&writer, "version");
  dg_saved_put_integer (&writer, DG_DIFF_FILE_VERSION);
  write_measure (&writer, diff->deltas);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_saved_write_side (&writer, dg_comparison_get_profile (comparison, side));
  dg_saved_begin_record (&writer, "rows");
  dg_saved_put_integer (&writer, comparison->n_rows);
  for (DgId row = 0; row < comparison->n_rows && dg_saved_begin_record (&writer, "row"); row++)
    write_row (&writer, comparison, row);
  for (guint i = 0; i < comparison->matching->warnings.n_messages; i++)
    dg_saved_write_text (&writer, "warning", comparison->matching->warnings.messages[i]);
  for (guint i = 0; i < diff->findings->causes->len; i++)
    write_location (&writer, g_ptr_array_index (diff->findings->causes, i));
  dg_saved_writer_finish (&writer);
}

static char *
dup_optional_text (DgSavedReader *reader)
{
  const char *text = dg_saved_get_text (reader);
  return *text != '\0' ? g_strdup (text) : NULL;
}

/* The index of the next text among @names, or 0 for one that a later release has added. */
static guint
get_name (DgSavedReader *reader, const char *const *names, gsize n_names)
{
  const char *text = dg_saved_get_text (reader);
  for (guint i = 0; i < n_names; i++)
    if (g_str_equal (text, names[i]))
      return i;
  return 0;
}

static DgEvidence
read_evidence (DgSavedReader *reader)
{
  DgCost facts[4];
  const guint reason = get_name (reader, reason_names, G_N_ELEMENTS (reason_names));
  dg_saved_get_costs (reader, facts, G_N_ELEMENTS (facts));
  return (DgEvidence){ (guint8) reason, facts[0] != 0, facts[1] != 0, facts[2] != 0,
                       (guint32) facts[3] };
}

static void
read_measure (DgSavedReader *reader, DgMeasure *measure)
{
  dg_saved_need_record (reader, "measure");
  measure->event = dup_optional_text (reader);
  measure->after_event = dup_optional_text (reader);
  measure->normalise = get_name (reader, normalise_names, G_N_ELEMENTS (normalise_names));
  measure->factor = g_ascii_strtod (dg_saved_get_text (reader), NULL);
  measure->function = dup_optional_text (reader);
  reader->failed |= !isfinite (measure->factor) ||
                    (measure->normalise == DG_NORMALISE_PER_CALL && measure->function == NULL);
}

static DgPairing
get_pairing (DgSavedReader *reader)
{
  const char *id = dg_saved_get_text (reader);
  for (DgPairing pairing = DG_PAIRED_BY_NAME; pairing <= DG_PAIRED_BY_USER; pairing++)
    if (g_str_equal (id, dg_pairing_get_id (pairing)))
      return pairing;
  return DG_PAIRED_NOT;
}

/* @order holds the sides in the order of the file. @n_unplaced counts the symbols without a row. */
static void
read_row (DgSavedReader *reader, DgMatching *matching, DgId id, DgProfile *const *profiles,
          const DgSide *order, guint32 *n_unplaced)
{
  DgRow *row = &matching->rows[id];
  row->name = dg_saved_get_text (reader);
  row->scope = dg_saved_get_text (reader);
  row->file = dg_saved_get_text (reader);
  row->object = dg_saved_get_text (reader);
  row->pairing = get_pairing (reader);
  row->inlined_into = dg_saved_get_optional_id (reader, matching->n_rows);
  for (guint i = 0; i < DG_N_SIDES; i++)
    {
      const DgSide side = order[i];
      row->side_name[side] = dg_saved_get_text (reader);
      row->full_name[side] = dg_saved_get_text (reader);
      const gint64 n_symbols = dg_saved_get_integer (reader, 0, profiles[side]->n_symbols);
      row->present[side] = n_symbols > 0;
      for (gint64 n = 0; n < n_symbols && !reader->failed; n++, --*n_unplaced)
        {
          DgId *place =
              &matching->row_of_symbol[side][dg_saved_get_id (reader, profiles[side]->n_symbols)];
          reader->failed |= *place != DG_NO_ID;
          *place = id;
        }
    }
  if (dg_saved_take_record (reader, "why"))
    row->evidence = read_evidence (reader);
  const gboolean paired = row->present[DG_BEFORE] && row->present[DG_AFTER];
  if (order[0] == DG_AFTER && paired)
    row->name = row->side_name[DG_AFTER];
  reader->failed |= !(row->present[DG_BEFORE] || row->present[DG_AFTER]) ||
                    row->inlined_into == id || (paired && row->inlined_into != DG_NO_ID) ||
                    paired != (row->pairing != DG_PAIRED_NOT);
}

static DgMatching *
read_matching (DgSavedReader *reader, DgProfile *const *profiles, const DgSide *order)
{
  DgMatching *matching = g_new0 (DgMatching, 1);
  guint32 n_unplaced = 0;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const gsize size = ((gsize) profiles[side]->n_symbols + 1) * sizeof (DgId);
      matching->row_of_symbol[side] = memset (g_malloc (size), 0xff, size);
      n_unplaced += profiles[side]->n_symbols;
    }
  dg_saved_need_record (reader, "rows");
  matching->n_rows = (guint32) dg_saved_get_integer (reader, 0, n_unplaced);
  matching->rows = g_new0 (DgRow, (gsize) matching->n_rows + 1);
  for (DgId row = 0; row < matching->n_rows && dg_saved_need_record (reader, "row"); row++)
    read_row (reader, matching, row, profiles, order, &n_unplaced);
  while (dg_saved_take_record (reader, "warning"))
    dg_warnings_add (&matching->warnings, "%s", dg_saved_get_text (reader));
  reader->failed |= n_unplaced > 0;
  return matching;
}

static GPtrArray *
read_locations (DgSavedReader *reader, guint32 n_rows, gboolean swap)
{
  GPtrArray *locations = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_location_unref);
  while (dg_saved_take_record (reader, "location"))
    {
      DgLocation *location = dg_location_parse (dg_saved_get_text (reader), n_rows, swap);
      reader->failed |= location == NULL;
      g_ptr_array_add (locations, location);
    }
  return locations;
}

static DgComparison *
fail (const DgProfile *file, const char *problem, GError **error)
{
  g_set_error (error, DG_ERROR, DG_ERROR_DAMAGED, "%s: %s", file->title, problem);
  return NULL;
}

DgComparison *
dg_saved_diff_read (const DgProfile *file, const DgMatchOptions *options, gboolean swap,
                    GCancellable *cancellable, GError **error)
{
  const DgMatchOptions default_options = { .inlined = options->inlined };
  const char *damage = _ ("this exported diff was cut short or edited; export it again");
  g_auto (DgSavedReader) reader;
  dg_saved_reader_init (&reader, file->saved_diff != NULL ? file->saved_diff : "");
  dg_saved_need_record (&reader, "version");
  if (dg_saved_get_integer (&reader, 1, G_MAXINT32) > DG_DIFF_FILE_VERSION)
    return fail (file, _ ("this diff was exported by a newer Deltagrind; update to open it"),
                 error);

  const DgSide order[] = { swap ? DG_AFTER : DG_BEFORE, swap ? DG_BEFORE : DG_AFTER };
  g_auto (DgMeasure) measure = { 0 };
  read_measure (&reader, &measure);
  g_autoptr (DgProfile) first = dg_saved_read_side (&reader, file);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  g_autoptr (DgProfile) second = dg_saved_read_side (&reader, file);
  if (first == NULL || second == NULL || file->damaged)
    return fail (file, damage, error);
  DgProfile *const profiles[] = { swap ? second : first, swap ? first : second };
  g_autoptr (DgMatching) matching = read_matching (&reader, profiles, order);
  g_autoptr (GPtrArray) locations = read_locations (&reader, matching->n_rows, swap);
  if (!dg_saved_reader_finish (&reader))
    return fail (file, damage, error);
  matching->strings = g_steal_pointer (&reader.texts);

  const gboolean keeps_rows = dg_match_options_equal (options, &default_options);
  DgComparison *comparison =
      keeps_rows ? dg_comparison_new_matched (profiles[DG_BEFORE], profiles[DG_AFTER],
                                              g_steal_pointer (&matching))
                 : dg_comparison_new (profiles[DG_BEFORE], profiles[DG_AFTER], options, cancellable,
                                      error);
  if (comparison == NULL)
    return NULL;
  if (swap)
    dg_measure_swap_sides (&measure);
  dg_measure_copy (&comparison->saved_measure, &measure);
  if (!keeps_rows)
    g_ptr_array_set_size (locations, 0);
  comparison->saved_locations = g_steal_pointer (&locations);
  return comparison;
}
