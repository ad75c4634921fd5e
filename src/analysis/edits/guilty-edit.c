#include "analysis/edits/guilty-edit.h"

#include <math.h>

#include "analysis/edits/edit-index.h"
#include "analysis/edits/hunk.h"
#include "analysis/findings/call-path.h"
#include "analysis/findings/spots.h"

/* Further up, nearly every call path has an edit on it by chance. */
#define MOST_CALLERS_UP 2
#define MOST_LINES_ABOVE 3
/* An edit's own lines seldom hold all of a change, since what is inlined into them is elsewhere. */
#define LEAST_MEASURED_SHARE 0.05

typedef struct
{
  const DgEditIndex *index;
  const DgDeltas *deltas;
  const DgFinding *cause;
  /* Of DgSpot. */
  const GArray *spots;
} Inquiry;

typedef struct
{
  /* DG_EDIT_UNKNOWN while there is none. */
  DgEditPlace place;
  DgId edit;
  double weight;
  /* What the finding gains on its changed lines alone. */
  double on_changes;
} Suspect;

/* Of the edits that @owner is present in and whose changes ran, the one whose cost changed most. */
static void
offer_presences (const Inquiry *inquiry, DgId owner, DgEditPlace place, Suspect *suspect)
{
  const DgIdList ids = dg_id_groups_get (&inquiry->index->presences_of_owner, owner);
  for (guint32 i = 0; i < ids.n; i++)
    {
      const DgPresence *presence =
          &g_array_index (inquiry->index->presences, DgPresence, ids.ids[i]);
      const double *costs = presence->costs;
      const double weight = fabs (costs[DG_AFTER] - costs[DG_BEFORE]) +
                            1e-3 * fabs (costs[DG_AFTER] + costs[DG_BEFORE]);
      if (dg_edit_index_get (inquiry->index, presence->edit)->change_ran &&
          weight > suspect->weight)
        *suspect =
            (Suspect){ place, presence->edit, weight,
                       inquiry->cause->delta < 0 ? -presence->on_changes : presence->on_changes };
    }
}

static gboolean
defines_row (const Inquiry *inquiry, DgId edit, DgId row)
{
  const DgDefinition *definition =
      dg_edit_get_main_body (dg_edit_index_get (inquiry->index, edit))->definition;
  return definition != NULL &&
         dg_definition_names (definition->name, inquiry->deltas->comparison->rows[row].name);
}

/* The edit that made @callee a function, or removed it; or DG_NO_ID. */
static DgId
find_new_function (const Inquiry *inquiry, DgId callee)
{
  const gboolean *present = inquiry->deltas->comparison->rows[callee].present;
  const DgIdList ids = dg_id_groups_get (&inquiry->index->presences_of_owner, callee);
  for (guint32 i = 0; i < ids.n && present[DG_BEFORE] != present[DG_AFTER]; i++)
    {
      const DgId id = g_array_index (inquiry->index->presences, DgPresence, ids.ids[i]).edit;
      const DgDefinition *other = dg_edit_index_get (inquiry->index, id)
                                      ->sides[present[DG_AFTER] ? DG_BEFORE : DG_AFTER]
                                      .definition;
      if (defines_row (inquiry, id, callee) && (other == NULL || !other->is_function))
        return id;
    }
  return DG_NO_ID;
}

/* A line that only lies in an edited function counts half. */
static void
add_gain (Suspect *suspect, DgEditPlace place, double gain, gboolean is_changed)
{
  suspect->place = suspect->place != DG_EDIT_UNKNOWN ? MIN (suspect->place, place) : place;
  suspect->weight += is_changed ? gain : gain / 2;
  suspect->on_changes += is_changed ? gain : 0;
}

static void
tally_words (const Inquiry *inquiry, const DgSpot *spot, double gain, Suspect *suspects)
{
  const DgSourceFile *file = dg_source_files_find (inquiry->index->files, spot->side, spot->file);
  const DgSourceVersion *version = file != NULL ? &file->sides[spot->side] : NULL;
  const DgSourceLine *own = dg_source_version_get_line (version, spot->line);
  if (version == NULL || own == NULL)
    return;
  /* A constant is often named in a declaration above, which has no cost. */
  for (guint32 number = spot->line; number > 0 && spot->line - number <= MOST_LINES_ABOVE; number--)
    {
      const DgSourceLine *line = dg_source_version_get_line (version, number);
      if (line != own && (line->ran || line->definition != own->definition))
        break;
      g_auto (GStrv) words =
          line->code[0] != '\0' ? dg_source_version_list_words (version, number) : NULL;
      for (GStrv word = words; word != NULL && *word != NULL; word++)
        {
          const guint id = GPOINTER_TO_UINT (g_hash_table_lookup (inquiry->index->by_word, *word));
          if (id != 0 && !g_strv_contains ((const char *const *) word + 1, *word))
            add_gain (&suspects[id - 1], DG_EDIT_USED, line == own ? gain : 0, TRUE);
        }
    }
}

static double
get_gain (const Inquiry *inquiry, const DgSpot *spot)
{
  return inquiry->cause->delta < 0 ? -dg_spot_get_change (spot) : dg_spot_get_change (spot);
}

static void
tally_spot (const Inquiry *inquiry, const DgSpot *spot, Suspect *suspects)
{
  const double gain = get_gain (inquiry, spot);
  const DgEditLine *line =
      dg_edit_index_find_line (inquiry->index, spot->side, spot->file, spot->line);
  const DgId made = spot->callee != DG_NO_ID ? find_new_function (inquiry, spot->callee) : DG_NO_ID;
  const gboolean is_changed =
      line != NULL && line->edit->match.partner[spot->side][line->index] == DG_NO_ID;
  if (made != DG_NO_ID)
    add_gain (&suspects[made], DG_EDIT_CALLED, gain, TRUE);
  else if (line != NULL)
    add_gain (&suspects[line->id], DG_EDIT_INSIDE, gain, is_changed);
  if (!is_changed && g_hash_table_size (inquiry->index->by_word) > 0)
    tally_words (inquiry, spot, gain, suspects);
}

/* How much speaks against an edit, which decides before its weight does. */
typedef enum
{
  HINT_NONE,
  HINT_IS_NAMED,
  HINT_RAN,
  /* The cost is in unedited code, and this is the function that all else is inlined into. */
  HINT_IS_OUTERMOST,
  /* Its cost changed much, though the other way: a cheaper hash can make the lookups dearer. */
  HINT_CHANGED,
  HINT_HOLDS_CHANGE,
} Hint;

static Hint
judge (const Inquiry *inquiry, const Suspect *suspect)
{
  const double least = LEAST_MEASURED_SHARE * fabs ((double) inquiry->cause->delta);
  if (suspect->place == DG_EDIT_UNKNOWN)
    return HINT_NONE;
  if (suspect->place == DG_EDIT_USED)
    return suspect->weight >= least ? HINT_HOLDS_CHANGE : HINT_IS_NAMED;
  if (!dg_edit_index_get (inquiry->index, suspect->edit)->change_ran)
    return suspect->weight >= least ? HINT_RAN : HINT_NONE;
  if (fabs (suspect->weight) >= least)
    return suspect->weight > 0 ? HINT_HOLDS_CHANGE : HINT_CHANGED;
  return defines_row (inquiry, suspect->edit, inquiry->cause->row) ? HINT_IS_OUTERMOST : HINT_RAN;
}

/* The likeliest of the edits that the function holds or uses. */
static Suspect
suspect_inside (const Inquiry *inquiry)
{
  g_autofree Suspect *suspects = g_new0 (Suspect, (gsize) inquiry->index->edits->len + 1);
  for (guint i = 0; i < inquiry->spots->len; i++)
    tally_spot (inquiry, &g_array_index (inquiry->spots, DgSpot, i), suspects);
  Suspect best = { 0 };
  Hint strongest = HINT_NONE;
  for (DgId id = 0; id < inquiry->index->edits->len; id++)
    {
      suspects[id].edit = id;
      const Hint hint = judge (inquiry, &suspects[id]);
      if (hint > strongest || (hint == strongest && hint != HINT_NONE &&
                               fabs (suspects[id].weight) > fabs (best.weight)))
        {
          best = suspects[id];
          strongest = hint;
        }
    }
  return best;
}

/* An edited macro or constant that is named where @call is made. */
static void
offer_arguments (const Inquiry *inquiry, DgId call, Suspect *suspect)
{
  const DgComparisonSide *side = &inquiry->deltas->comparison->sides[DG_AFTER];
  if (suspect->place != DG_EDIT_UNKNOWN || g_hash_table_size (inquiry->index->by_word) == 0)
    return;
  g_autofree Suspect *named = g_new0 (Suspect, inquiry->index->edits->len);
  for (DgId id = 0; id < side->profile->n_call_sites; id++)
    if (side->call_of_site[id] == call)
      {
        const DgCallSite *site = &side->profile->call_sites[id];
        const DgSpot spot = { .side = DG_AFTER,
                              .file = dg_profile_string (side->profile, site->file),
                              .line = site->line };
        tally_words (inquiry, &spot, 1, named);
      }
  for (DgId id = 0; id < inquiry->index->edits->len; id++)
    if (named[id].weight > suspect->weight)
      *suspect = (Suspect){ .place = DG_EDIT_IN_CALLER, .edit = id, .weight = named[id].weight };
}

/* The code that calls it may pass it more, and a callee's result may make it work harder. */
static Suspect
suspect_nearby (const Inquiry *inquiry)
{
  const DgComparison *comparison = inquiry->deltas->comparison;
  g_autoptr (GArray) path = dg_call_path_find (inquiry->deltas, inquiry->cause->row);
  Suspect best = { 0 };
  for (guint up = 1; up <= MOST_CALLERS_UP && best.place == DG_EDIT_UNKNOWN; up++)
    {
      const DgIdList to =
          up < path->len
              ? dg_comparison_get_calls_to (comparison, g_array_index (path, DgId, path->len - up))
              : (DgIdList){ NULL, 0 };
      for (guint32 i = 0; i < to.n; i++)
        if (comparison->calls[to.ids[i]].caller == g_array_index (path, DgId, path->len - up - 1))
          {
            offer_presences (inquiry, comparison->n_rows + to.ids[i], DG_EDIT_IN_CALLER, &best);
            if (up == 1)
              offer_arguments (inquiry, to.ids[i], &best);
          }
      const DgIdList from = dg_comparison_get_calls_from (comparison, inquiry->cause->row);
      for (guint32 i = 0; i < from.n && up == 1 && best.place != DG_EDIT_IN_CALLER; i++)
        offer_presences (
            inquiry,
            dg_look_through_trampolines (comparison, comparison->calls[from.ids[i]].callee),
            DG_EDIT_IN_CALLEE, &best);
    }
  return best;
}

static Suspect
suspect_only_edit (const DgEditIndex *index)
{
  Suspect only = { .place = DG_EDIT_ONLY };
  guint n = 0;
  for (DgId id = 0; id < index->edits->len; id++)
    if (dg_edit_index_get (index, id)->change_ran)
      {
        only.edit = id;
        n++;
      }
  /* An edited macro or type has no lines that run, and so cannot be ruled out. */
  return n == 1 && g_hash_table_size (index->by_word) == 0 ? only : (Suspect){ 0 };
}

static gboolean
holds_change (const Inquiry *inquiry, Suspect suspect)
{
  return suspect.on_changes >= LEAST_MEASURED_SHARE * fabs ((double) inquiry->cause->delta);
}

static DgLocation *
locate_suspect (const Inquiry *inquiry, Suspect suspect)
{
  const DgEdit *edit = dg_edit_index_get (inquiry->index, suspect.edit);
  g_autofree double *before = g_new0 (double, (gsize) edit->match.n[DG_BEFORE] + 1);
  g_autofree double *after = g_new0 (double, (gsize) edit->match.n[DG_AFTER] + 1);
  for (guint i = 0; i < inquiry->spots->len; i++)
    {
      const DgSpot *spot = &g_array_index (inquiry->spots, DgSpot, i);
      const DgEditLine *line =
          dg_edit_index_find_line (inquiry->index, spot->side, spot->file, spot->line);
      if (line != NULL && line->edit == edit)
        (spot->side == DG_BEFORE ? before : after)[line->index] += get_gain (inquiry, spot);
    }
  DgLocation *location =
      dg_edit_locate (edit, inquiry->cause->row, (const double *const[]){ before, after });
  location->edit = suspect.place;
  location->is_measured &= holds_change (inquiry, suspect);
  location->only_repeats = suspect.place >= DG_EDIT_IN_CALLER && inquiry->cause->location != NULL &&
                           inquiry->cause->location->only_repeats;
  return location;
}

/* The profiles' own location, with what its file says about it. */
static DgLocation *
name_place (const Inquiry *inquiry, const DgLocation *plain)
{
  const DgSourceFile *file = NULL;
  gboolean is_all_known = TRUE;
  for (guint i = 0; i < inquiry->spots->len; i++)
    {
      const DgSpot *spot = &g_array_index (inquiry->spots, DgSpot, i);
      const DgSourceFile *its =
          dg_source_files_find (inquiry->index->files, spot->side, spot->file);
      is_all_known &= its == NULL || its->is_known;
      if (spot->side == plain->side && g_str_equal (spot->file, plain->file))
        file = its;
    }
  const DgSourceVersion *version = file != NULL ? &file->sides[plain->side] : NULL;
  const DgSourceLine *line =
      file != NULL ? dg_source_version_get_line (version, plain->line) : NULL;
  if (line == NULL)
    return NULL;
  DgLocation *location = dg_location_new (plain->row, plain->side, version->path, plain->line);
  location->only_repeats = plain->only_repeats;
  location->edit = is_all_known ? DG_EDIT_NONE : DG_EDIT_UNKNOWN;
  if (line->definition != DG_NO_ID)
    location->name =
        g_strdup (g_array_index (version->definitions, DgDefinition, line->definition).name);
  return location;
}

static DgLocation *
inquire (const Inquiry *inquiry)
{
  Suspect suspect = suspect_inside (inquiry);
  const Suspect nearby = suspect_nearby (inquiry);
  if (suspect.place != DG_EDIT_UNKNOWN)
    {
      /* An edited call may pass it more, unless that edit only follows a new signature. */
      const DgSequenceMatch *match = &dg_edit_index_get (inquiry->index, suspect.edit)->match;
      const gboolean has_rival = nearby.place == DG_EDIT_IN_CALLER &&
                                 holds_change (inquiry, nearby) && match->n[DG_AFTER] > 0 &&
                                 match->partner[DG_AFTER][0] != DG_NO_ID;
      if (has_rival && !holds_change (inquiry, suspect))
        return locate_suspect (inquiry, nearby);
      DgLocation *location = locate_suspect (inquiry, suspect);
      location->is_measured &= !has_rival;
      return location;
    }
  g_autoptr (DgLocation) place =
      inquiry->cause->location != NULL ? name_place (inquiry, inquiry->cause->location) : NULL;
  /* Only code that is known not to be edited is put down to an edit elsewhere. */
  if (place == NULL || place->edit != DG_EDIT_NONE)
    return g_steal_pointer (&place);
  suspect = nearby.place != DG_EDIT_UNKNOWN ? nearby : suspect_only_edit (inquiry->index);
  return suspect.place != DG_EDIT_UNKNOWN ? locate_suspect (inquiry, suspect)
                                          : g_steal_pointer (&place);
}

GPtrArray *
dg_guilty_edits_find (const DgDiff *diff, const DgSourceFiles *files, gboolean has_same_build)
{
  g_auto (DgEditIndex) index;
  dg_edit_index_init (&index, files, diff->deltas);
  const GPtrArray *causes = diff->findings->causes;
  g_autoptr (GPtrArray) spots = dg_spots_find (causes, diff->deltas);
  GPtrArray *locations = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_location_unref);
  for (guint i = 0; i < causes->len; i++)
    {
      const Inquiry inquiry = { &index, diff->deltas, g_ptr_array_index (causes, i),
                                g_ptr_array_index (spots, i) };
      DgLocation *location = inquire (&inquiry);
      if (!has_same_build && dg_location_is_edit (location) && !location->is_measured)
        {
          dg_location_unref (location);
          location = inquiry.cause->location != NULL
                         ? name_place (&inquiry, inquiry.cause->location)
                         : NULL;
        }
      if (location == NULL)
        continue;
      location->is_measured &= has_same_build;
      g_ptr_array_add (locations, location);
    }
  return locations;
}
