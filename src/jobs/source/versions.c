#include "jobs/source/versions.h"

#include <glib/gi18n.h>

#include "analysis/source/cost-alignment.h"

/* Files that are copied or unpacked together get times this close, in any order. */
#define COPY_SLACK_USEC ((gint64) 2 * G_USEC_PER_SEC)

void
dg_found_source_clear (DgFoundSource *found)
{
  g_clear_pointer (&found->text, dg_code_text_unref);
  g_free (found->origin);
  g_free (found->path);
  g_free (found->problem);
  *found = (DgFoundSource){ 0 };
}

gint64
dg_profile_get_time (const DgProfile *profile)
{
  if (!dg_profile_can_be_read_again (profile))
    return G_MAXINT64;
  gint64 time = 0;
  for (guint32 i = 0; i < profile->n_files; i++)
    time = MAX (time, profile->files[i].modified_usec);
  return time;
}

gboolean
dg_is_newer_than_profile (gint64 modified_usec, const DgProfile *profile)
{
  return modified_usec - COPY_SLACK_USEC > dg_profile_get_time (profile);
}

static gboolean
holds_code (const DgCodeText *text, guint64 number)
{
  if (number > text->lines->len)
    return FALSE;
  const char *line = g_array_index (text->lines, DgCodeLine, number - 1).text;
  while (*line == ' ')
    line++;
  return *line != '\0' && !g_str_has_prefix (line, "//") && !g_str_has_prefix (line, "# ");
}

/* The share of the records that fall on a blank line, on a comment, or past the end. */
static double
measure_misfit (const DgCodeText *text, const GArray *records)
{
  guint n_known = 0;
  guint n_astray = 0;
  for (guint i = 0; i < records->len; i++)
    {
      const guint64 number = g_array_index (records, DgCostRecord, i).position;
      n_known += number != 0;
      n_astray += number != 0 && !holds_code (text, number);
    }
  return n_known > 0 ? (double) n_astray / n_known : 0;
}

static const char *
explain_missing_lines (const DgProfile *profile)
{
  if (profile->traits->is_exact)
    return _ ("This code has no line numbers. Build it with debug information (-g).");

  return _ ("The profile has no line numbers for this code.");
}

gboolean
dg_found_sources_are_one_file (const DgFoundSource *found)
{
  return found[DG_BEFORE].file.inode != 0 &&
         found[DG_BEFORE].file.inode == found[DG_AFTER].file.inode &&
         found[DG_BEFORE].file.device == found[DG_AFTER].file.device;
}

/* One file was found for both sides. Clears @usable for a side that it cannot be right for. */
static void
share_one_file (DgAnnotatedFile *file, const DgComparison *comparison, const DgFoundSource *found,
                const char *name, gboolean *usable)
{
  GArray *const records[] = { file->sides[DG_BEFORE].records, file->sides[DG_AFTER].records };
  const gboolean shifted = dg_cost_records_are_shifted (records);
  gint64 times[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    times[side] = dg_profile_get_time (dg_comparison_get_profile (comparison, side));
  const DgSide older = times[DG_AFTER] < times[DG_BEFORE] ? DG_AFTER : DG_BEFORE;
  const DgSide newer = dg_side_other (older);

  if (found->file.modified_usec > times[older] && found->file.modified_usec <= times[newer] &&
      times[newer] != G_MAXINT64)
    {
      usable[older] = FALSE;
      dg_warnings_add (
          &file->notices,
          older == DG_BEFORE
              ? _ ("%s has changed since Before was recorded, so only After’s version is "
                   "shown.")
              : _ ("%s has changed since After was recorded, so only Before’s version is "
                   "shown."),
          name);
    }
  else if (shifted)
    {
      const DgSide misfit = measure_misfit (found->text, records[DG_AFTER]) >
                                    measure_misfit (found->text, records[DG_BEFORE])
                                ? DG_AFTER
                                : DG_BEFORE;
      usable[misfit] = FALSE;
      file->sides[dg_side_other (misfit)].doubtful = TRUE;
      dg_warnings_add (
          &file->notices,
          misfit == DG_BEFORE
              ? _ ("The profiles are of two versions of %s, but only one was found. It "
                   "is taken to be After’s.")
              : _ ("The profiles are of two versions of %s, but only one was found. It "
                   "is taken to be Before’s."),
          name);
    }
  else if (!g_str_equal (file->sides[DG_BEFORE].recorded_path, file->sides[DG_AFTER].recorded_path))
    dg_warnings_add (&file->notices,
                     _ ("Only one version of %s was found. It is shown for both sides."), name);
}

typedef enum
{
  FAULT_MISSING,
  FAULT_NEWER,
  FAULT_MISFIT,
  N_FAULTS,
} Fault;

/* @sides is a bit for each side that has the fault. */
static const char *
get_fault_format (Fault fault, guint sides)
{
  const char *const formats[N_FAULTS][3] = {
    { _ ("Before’s %s was not found."), _ ("After’s %s was not found."), _ ("%s was not found.") },
    { _ ("Before’s %s is newer than its profile, so costs may stand beside the wrong lines."),
      _ ("After’s %s is newer than its profile, so costs may stand beside the wrong lines."),
      _ ("%s is newer than the profile, so costs may stand beside the wrong lines.") },
    { _ ("Before’s %s does not fit its profile: costs fall on lines without code."),
      _ ("After’s %s does not fit its profile: costs fall on lines without code."),
      _ ("%s does not fit the profile: costs fall on lines without code.") },
  };
  return formats[fault][sides - 1];
}

void
dg_annotated_file_adopt_sources (DgAnnotatedFile *file, const DgComparison *comparison,
                                 const DgFoundSource *found)
{
  if (!dg_annotated_file_has_positions (file))
    {
      dg_warnings_add (&file->notices, "%s",
                       explain_missing_lines (dg_comparison_get_profile (comparison, DG_AFTER)));
      return;
    }

  const char *name = file->name;
  gboolean usable[DG_N_SIDES] = { TRUE, TRUE };
  if (dg_found_sources_are_one_file (found) && !comparison->single &&
      file->sides[DG_BEFORE].recorded_path != NULL && file->sides[DG_AFTER].recorded_path != NULL)
    share_one_file (file, comparison, found, name, usable);

  guint faults[N_FAULTS] = { 0 };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      DgFileSide *own = &file->sides[side];
      const gboolean needed = own->recorded_path != NULL;
      const gboolean newer = dg_is_newer_than_profile (
          found[side].file.modified_usec, dg_comparison_get_profile (comparison, side));
      /* A side without costs here only shows what the text was, which is no use if in doubt. */
      if (!usable[side] || (!needed && newer))
        continue;
      if (found[side].text == NULL)
        {
          if (needed && found[side].problem == NULL)
            faults[FAULT_MISSING] |= 1U << side;
          else if (needed && (side == DG_BEFORE ||
                              g_strcmp0 (found[side].problem, found[DG_BEFORE].problem) != 0 ||
                              file->sides[DG_BEFORE].recorded_path == NULL))
            dg_warnings_add (&file->notices, "%s", found[side].problem);
          continue;
        }
      own->text = dg_code_text_ref (found[side].text);
      own->origin = g_strdup (found[side].origin);
      const gboolean misfit = measure_misfit (own->text, own->records) > 0.25;
      if (newer || misfit)
        faults[newer ? FAULT_NEWER : FAULT_MISFIT] |= 1U << side;
      own->doubtful |= newer || misfit;
    }

  for (Fault fault = 0; fault < N_FAULTS; fault++)
    if (faults[fault] != 0)
      dg_warnings_add (&file->notices, get_fault_format (fault, faults[fault]), name);
  if (!comparison->single && dg_cost_records_have_positions (file->sides[DG_BEFORE].records) &&
      dg_cost_records_have_positions (file->sides[DG_AFTER].records) &&
      (file->sides[DG_BEFORE].text == NULL || file->sides[DG_AFTER].text == NULL))
    dg_warnings_add (&file->notices, "%s", _ ("Lines are paired by their costs, as an estimate."));
}
