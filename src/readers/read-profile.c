#include "readers/read-profile.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "model/word-list.h"
#include "readers/callgrind/run-files.h"
#include "readers/formats.h"
#include "readers/input/profile-stream.h"
#include "readers/sampled/perf-data.h"

static gboolean
filters_samples (const DgReadFilter *filter)
{
  return filter != NULL && !(dg_word_lists_equal (filter->commands, NULL) &&
                             dg_word_lists_equal (filter->objects, NULL) &&
                             dg_word_lists_equal (filter->threads, NULL));
}

static gboolean
read_by_content (DgReading *reading, DgSpan head, GError **error)
{
  const DgFormat *format = head.length > 0 ? dg_formats_detect (head, error) : NULL;
  if (head.length == 0)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_NOT_A_PROFILE,
                         _ ("the file is empty; a profiler leaves it so until the program ends"));
  if (format == NULL)
    {
      reading->line = 1;
      return FALSE;
    }

  g_debug ("Reading %s as %s", reading->name, format->name);
  reading->facts->traits = format->traits;
  reading->facts->callees_are_exact = format->traits->is_sampled || format->traits->traces_stacks;
  if (!format->read (reading, error))
    return FALSE;
  if (filters_samples (reading->options->filter) && !reading->facts->traits->is_sampled)
    dg_warnings_add (
        &reading->facts->warnings,
        _ ("%s: it holds no samples, so it was not filtered by command, object or thread"),
        reading->name);
  return TRUE;
}

static gboolean
read_stream (DgReading *reading, DgProfileStream *stream, GError **error)
{
  reading->stream = G_INPUT_STREAM (stream);
  reading->file = dg_profile_stream_get_file (stream);
  reading->is_packed = dg_profile_stream_is_packed (stream);
  g_autoptr (GError) failure = NULL;
  const gboolean is_read = read_by_content (reading, dg_profile_stream_get_head (stream), &failure);
  const char *damage = dg_profile_stream_get_damage (stream);
  if (is_read && damage != NULL)
    {
      reading->line = 0;
      dg_reading_note_damage (reading, damage);
    }
  /* What a reader misses in a file that is not whole is only the symptom. */
  else if (damage != NULL && (g_error_matches (failure, DG_ERROR, DG_ERROR_NOT_A_PROFILE) ||
                              g_error_matches (failure, DG_ERROR, DG_ERROR_DAMAGED)))
    g_set_error_literal (error, DG_ERROR, DG_ERROR_DAMAGED, damage);
  else if (!is_read)
    g_propagate_error (error, g_steal_pointer (&failure));
  return is_read;
}

/* The file that was asked for comes last in @paths, after its siblings. */
static gboolean
read_file (char *const *paths, gsize index, DgProfileBuilder *builder, const DgReadOptions *options,
           GError **error)
{
  const char *path = paths[index];
  const gboolean is_sibling = paths[index + 1] != NULL;
  g_autofree char *name = dg_plain_text (g_str_equal (path, "-") ? _ ("standard input") : path, 0);
  DgReading reading = { .name = name,
                        .options = options,
                        .builder = builder,
                        .facts = dg_profile_builder_get_facts (builder) };
  g_autoptr (DgProfileStream) stream =
      dg_profile_stream_open (path, options->progress, options->cancellable, error);
  if (stream != NULL)
    {
      const gboolean is_empty = dg_profile_stream_get_head (stream).length == 0;
      dg_profile_builder_add_file (builder, dg_profile_stream_get_file (stream));
      if (is_sibling)
        dg_progress_expect (options->progress, dg_profile_stream_get_file (stream)->size);
      if (is_sibling && is_empty)
        {
          dg_warnings_add (&reading.facts->warnings,
                           _ ("%s: this file of the run is empty, so its costs are missing"), name);
          reading.facts->damaged = TRUE;
        }
      if ((is_empty && paths[1] != NULL) || read_stream (&reading, stream, error))
        return TRUE;
    }
  dg_reading_locate_error (&reading, error);
  return FALSE;
}

DgProfile *
dg_read_profile (const char *path, const DgReadOptions *options, GError **error)
{
  static const DgReadOptions defaults;
  options = options != NULL ? options : &defaults;
  const gboolean is_stdin = g_str_equal (path, "-");
  g_autofree char *title = is_stdin ? g_strdup (_ ("standard input")) : g_path_get_basename (path);
  /* A profile's strings are one line each. */
  g_autoptr (DgProfileBuilder) builder = dg_profile_builder_new (g_strdelimit (title, "\n", ' '));
  if (options->filter != NULL)
    dg_profile_builder_choose_parts (builder, options->filter->parts, options->filter->n_parts);

  g_autofree char *in_folder = dg_perf_folder_find_data (path);
  g_auto (GStrv) paths =
      dg_run_files_find (in_folder != NULL ? in_folder : path, options->cancellable);
  for (gsize i = 0; paths[i] != NULL; i++)
    if (!read_file (paths, i, builder, options, error))
      return NULL;

  DgProfile *profile = dg_profile_builder_finish (builder, error);
  if (profile == NULL)
    {
      g_autofree char *name = dg_plain_text (is_stdin ? title : path, 0);
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }
  dg_run_files_check (profile, path);
  return profile;
}
