#include "readers/sampled/sample-filter.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "readers/reading.h"

#define MOST_SUGGESTIONS 8
#define MOST_MESSAGE_CHARS 300

static const char *const *
get_wanted (const DgSampleFilter *filter, DgSampleField field)
{
  const GStrv lists[] = {
    [DG_SAMPLE_COMMAND] = filter->wanted->commands,
    [DG_SAMPLE_THREAD] = filter->wanted->threads,
    [DG_SAMPLE_OBJECT] = filter->wanted->objects,
  };
  return lists[field] != NULL && lists[field][0] != NULL ? (const char *const *) lists[field]
                                                         : NULL;
}

static gboolean
passes (DgSampleFilter *filter, DgSampleField field, const char *value, const char *other_name)
{
  const char *const *wanted = get_wanted (filter, field);
  if (g_strv_contains (wanted, value) || g_strv_contains (wanted, other_name))
    return filter->matched[field] = TRUE;
  if (filter->refused[field] == NULL)
    filter->refused[field] = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  GPtrArray *refused = filter->refused[field];
  if (refused->len < MOST_SUGGESTIONS && value[0] != '\0' &&
      !g_ptr_array_find_with_equal_func (refused, value, g_str_equal, NULL))
    g_ptr_array_add (refused, g_strdup (value));
  return FALSE;
}

gboolean
dg_sample_filter_keeps (DgSampleFilter *filter, const char *command, gint64 pid, gint64 thread,
                        const char *object)
{
  if (filter->wanted == NULL)
    return TRUE;
  gboolean is_kept = TRUE;
  if (get_wanted (filter, DG_SAMPLE_COMMAND) != NULL)
    is_kept &= passes (filter, DG_SAMPLE_COMMAND, command, command);
  if (get_wanted (filter, DG_SAMPLE_OBJECT) != NULL)
    is_kept &= passes (filter, DG_SAMPLE_OBJECT, dg_recorded_path_get_name (object), object);
  if (get_wanted (filter, DG_SAMPLE_THREAD) != NULL)
    {
      char name[24], process[32];
      g_snprintf (name, sizeof name, "%" G_GINT64_FORMAT, thread);
      g_snprintf (process, sizeof process, "%" G_GINT64_FORMAT "/*", pid);
      is_kept &= passes (filter, DG_SAMPLE_THREAD, thread != 0 ? name : "", process);
    }
  filter->has_kept |= is_kept;
  filter->has_dropped |= !is_kept;
  return is_kept;
}

static char *
join (const char *const *values)
{
  g_autofree char *joined = g_strjoinv (", ", (GStrv) values);
  return dg_plain_text (joined, MOST_MESSAGE_CHARS);
}

static gboolean
explain_field (const DgSampleFilter *filter, DgSampleField field, GError **error)
{
  const char *const not_among[] = {
    [DG_SAMPLE_COMMAND] = _ ("no sample is of the command %s; its commands include %s"),
    [DG_SAMPLE_THREAD] = _ ("no sample is of the thread %s; its threads include %s"),
    [DG_SAMPLE_OBJECT] = _ ("no sample is in the object %s; its objects include %s"),
  };
  const char *const not_recorded[] = {
    [DG_SAMPLE_COMMAND] =
        _ ("its samples do not name their commands, so they cannot be filtered by command"),
    [DG_SAMPLE_THREAD] =
        _ ("its samples do not name their threads, so they cannot be filtered by thread"),
    [DG_SAMPLE_OBJECT] =
        _ ("its samples do not name their objects, so they cannot be filtered by object"),
  };
  const GPtrArray *refused = filter->refused[field];
  if (refused->len == 0)
    return dg_reading_fail (error, DG_ERROR_BAD_OPTION, "%s", not_recorded[field]);
  g_autofree char *wanted = join (get_wanted (filter, field));
  g_autofree char *found = join ((const char *const *) refused->pdata);
  return dg_reading_fail (error, DG_ERROR_BAD_OPTION, not_among[field], wanted, found);
}

gboolean
dg_sample_filter_check (const DgSampleFilter *filter, GError **error)
{
  if (filter->has_kept || !filter->has_dropped)
    return TRUE;
  for (DgSampleField field = 0; field < DG_N_SAMPLE_FIELDS; field++)
    if (filter->refused[field] != NULL && !filter->matched[field])
      return explain_field (filter, field, error);
  return dg_reading_fail (error, DG_ERROR_BAD_OPTION,
                          _ ("no sample passes all of the filters at once"));
}

void
dg_sample_filter_clear (DgSampleFilter *filter)
{
  for (DgSampleField field = 0; field < DG_N_SAMPLE_FIELDS; field++)
    g_clear_pointer (&filter->refused[field], g_ptr_array_unref);
}
