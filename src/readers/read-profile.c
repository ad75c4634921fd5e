#include "readers/read-profile.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/errors.h"
#include "model/plain-text.h"
#include "model/word-list.h"
#include "readers/callgrind/callgrind-reader.h"
#include "readers/callgrind/run-files.h"
#include "readers/foreign-files.h"
#include "readers/sampled/sampled.h"

static gboolean
refuse (const DgTextInput *input, DgError code, const char *reason, GError **error)
{
  g_set_error (error, DG_ERROR, (gint) code, "%s:1: %s", dg_text_input_get_name (input), reason);
  return FALSE;
}

static gboolean
filters_samples (const DgReadFilter *filter)
{
  return filter != NULL && !(dg_word_lists_equal (filter->commands, NULL) &&
                             dg_word_lists_equal (filter->objects, NULL) &&
                             dg_word_lists_equal (filter->threads, NULL));
}

static gboolean
read_by_content (DgTextInput *input, const char *head, gsize length, DgProfileBuilder *builder,
                 const DgReadOptions *options, GError **error)
{
  const gboolean is_binary = strlen (head) < length;
  const gboolean is_callgrind = dg_callgrind_detect (head, strlen (head));
  const char *foreign = is_callgrind ? NULL : dg_foreign_file_describe (head, length);
  if (foreign != NULL)
    return refuse (input, DG_ERROR_NOT_A_PROFILE, foreign, error);
  if (!is_callgrind && dg_sampled_detect (head, length))
    return dg_sampled_read (input, builder, options, error);
  if (!is_callgrind && is_binary)
    return refuse (input, DG_ERROR_NOT_A_PROFILE, _ ("this is binary data, not a profile"), error);

  if (filters_samples (options->filter))
    dg_warnings_add (
        &dg_profile_builder_get_facts (builder)->warnings,
        _ ("%s: it holds no samples, so it was not filtered by command, object or thread"),
        dg_text_input_get_name (input));
  return dg_callgrind_read (input, builder, options, error);
}

static gboolean
refuse_empty (DgTextInput *input, GError **error)
{
  /* Reading on brings out whether packed data was cut. */
  g_auto (DgTextBlock) block = { 0 };
  if (!dg_text_input_read_block (input, &block, error))
    return FALSE;
  if (dg_text_input_get_damage (input) != NULL)
    return refuse (input, DG_ERROR_DAMAGED, dg_text_input_get_damage (input), error);
  return refuse (input, DG_ERROR_NOT_A_PROFILE,
                 _ ("the file is empty; a profiler leaves it so until the program ends"), error);
}

static void
note_damage (const DgTextInput *input, DgProfileBuilder *builder)
{
  DgProfileFacts *facts = dg_profile_builder_get_facts (builder);
  if (dg_text_input_get_damage (input) == NULL)
    return;
  dg_warnings_add (&facts->warnings, "%s: %s", dg_text_input_get_name (input),
                   dg_text_input_get_damage (input));
  facts->damaged = TRUE;
}

static gboolean
read_file (const char *path, gboolean is_sibling, gboolean may_be_empty, DgProfileBuilder *builder,
           const DgReadOptions *options, GError **error)
{
  g_autoptr (DgTextInput) input =
      dg_text_input_open (path, options->progress, options->cancellable, error);
  if (input == NULL)
    return FALSE;
  if (is_sibling)
    dg_progress_expect (options->progress, dg_text_input_get_file (input)->size);
  gsize length;
  const char *head = dg_text_input_peek (input, &length, error);
  if (head == NULL)
    return FALSE;

  dg_profile_builder_add_file (builder, dg_text_input_get_file (input));
  if (length == 0 && is_sibling)
    {
      DgProfileFacts *facts = dg_profile_builder_get_facts (builder);
      dg_warnings_add (&facts->warnings,
                       _ ("%s: this file of the run is empty, so its costs are missing"),
                       dg_text_input_get_name (input));
      facts->damaged = TRUE;
    }
  if (length == 0)
    return may_be_empty || refuse_empty (input, error);
  if (!read_by_content (input, head, length, builder, options, error))
    return FALSE;
  note_damage (input, builder);
  return TRUE;
}

DgProfile *
dg_read_profile (const char *path, const DgReadOptions *options, GError **error)
{
  static const DgReadOptions defaults;
  options = options != NULL ? options : &defaults;
  const gboolean is_stdin = strcmp (path, "-") == 0;
  g_autofree char *title = is_stdin ? g_strdup (_ ("standard input")) : g_path_get_basename (path);
  g_autoptr (DgProfileBuilder) builder = dg_profile_builder_new (title);
  if (options->filter != NULL)
    dg_profile_builder_choose_parts (builder, options->filter->parts, options->filter->n_parts);

  g_auto (GStrv) paths = dg_run_files_find (path, options->cancellable);
  for (gsize i = 0; paths[i] != NULL; i++)
    if (!read_file (paths[i], paths[i + 1] != NULL, paths[1] != NULL, builder, options, error))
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
