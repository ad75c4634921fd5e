#include "jobs/source/annotate-job.h"

#include "analysis/machine/instruction-alignment.h"
#include "jobs/job.h"
#include "jobs/source/binaries.h"
#include "jobs/source/machine-code.h"
#include "model/recorded-path.h"
#include "state/source-memory.h"

/* A profile can name any number of files, and each costs a search. */
#define MAX_FILES_READ 500
#define MAX_FILES_TRIED 8
#define MAX_SOURCES_OF_INSTRUCTIONS 32

void
dg_annotate_result_free (DgAnnotateResult *result)
{
  g_clear_pointer (&result->annotation, dg_annotation_unref);
  dg_source_locations_clear (&result->locations);
  g_clear_error (&result->location_error);
  g_free (result);
}

static void
read_sources (DgAnnotatedFile *file, const DgComparison *comparison, DgSourceFinder *const *finders)
{
  DgFoundSource found[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const char *recorded = file->sides[side].recorded_path;
      dg_source_finder_read (finders[side],
                             recorded != NULL ? recorded : dg_annotated_file_get_path (file),
                             &found[side]);
    }
  dg_annotated_file_adopt_sources (file, comparison, found);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_found_source_clear (&found[side]);
}

static void
read_texts (const DgAnnotation *annotation, guint32 i, DgSourceFinder *const *finders,
            GCancellable *cancellable)
{
  DgAnnotatedFile *file = dg_annotation_get_file (annotation, i);
  if (file->machine_code)
    dg_binaries_disassemble (file, annotation->deltas->comparison, finders, cancellable);
  else
    read_sources (file, annotation->deltas->comparison, finders);
}

/* Where a library's function has no source, the user's code that was inlined into it may. */
static guint32
read_first_file_found (const DgAnnotation *annotation, DgSourceFinder *const *finders,
                       GCancellable *cancellable)
{
  for (guint32 i = 0, n_tried = 0; i < annotation->files->len && n_tried < MAX_FILES_TRIED; i++)
    {
      const DgAnnotatedFile *file = dg_annotation_get_file (annotation, i);
      if (i > 0 && dg_recorded_path_is_foreign (dg_annotated_file_get_path (file)))
        continue;
      read_texts (annotation, i, finders, cancellable);
      if (file->sides[DG_BEFORE].text != NULL || file->sides[DG_AFTER].text != NULL)
        return i;
      n_tried++;
    }
  return 0;
}

static void
read_files (DgAnnotateResult *result, guint32 wanted, GCancellable *cancellable)
{
  const DgAnnotation *annotation = result->annotation;
  DgSourceFinder *finders[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    finders[side] =
        dg_source_finder_new (dg_comparison_get_profile (annotation->deltas->comparison, side),
                              &result->locations.sides[side], cancellable);

  if (wanted == DG_EVERY_FILE)
    for (guint32 i = 0; i < MIN (annotation->files->len, MAX_FILES_READ); i++)
      read_texts (annotation, i, finders, cancellable);
  else if (wanted < annotation->files->len)
    read_texts (annotation, result->file = wanted, finders, cancellable);
  else
    result->file = read_first_file_found (annotation, finders, cancellable);
  for (guint32 i = 0; annotation->source != NULL &&
                      i < MIN (annotation->source->files->len, MAX_SOURCES_OF_INSTRUCTIONS);
       i++)
    read_texts (annotation->source, i, finders, cancellable);

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const GError *error = dg_source_finder_get_error (finders[side]);
      if (error != NULL && result->location_error == NULL)
        result->location_error = g_error_copy (error);
      dg_source_finder_free (finders[side]);
    }
}

void
dg_source_locations_recall (DgSourceLocations *locations, const DgComparison *comparison)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = dg_comparison_get_profile (comparison, side);
      if (dg_source_location_is_empty (&locations->sides[side]) &&
          dg_profile_can_be_read_again (profile))
        dg_source_memory_recall (profile->files[0].path, dg_profile_get_time (profile),
                                 &locations->sides[side]);
    }
}

static gboolean
align_files (const DgAnnotation *annotation, GCancellable *cancellable, GError **error)
{
  const DgAnnotation *source = annotation->source != NULL ? annotation->source : annotation;
  for (guint32 i = 0; i < source->files->len && !g_cancellable_is_cancelled (cancellable); i++)
    dg_annotated_file_align (dg_annotation_get_file (source, i));
  for (guint32 i = 0; source != annotation && i < annotation->files->len &&
                      !g_cancellable_is_cancelled (cancellable);
       i++)
    dg_align_instructions (annotation, dg_annotation_get_file (annotation, i));
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

DgAnnotateResult *
dg_annotate_job_run (const DgAnnotateRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (DgAnnotateResult) result = g_new0 (DgAnnotateResult, 1);
  dg_source_locations_copy (&result->locations, &request->locations);
  if (request->recall)
    dg_source_locations_recall (&result->locations, request->deltas->comparison);

  result->annotation = request->machine_code != NULL
                           ? dg_machine_code_read (request->deltas, request->row,
                                                   request->machine_code, cancellable, error)
                           : dg_annotation_new (request->deltas, request->row);
  if (result->annotation == NULL)
    return NULL;
  read_files (result, request->file, cancellable);
  return align_files (result->annotation, cancellable, error) ? g_steal_pointer (&result) : NULL;
}

static void
free_request (gpointer data)
{
  DgAnnotateRequest *request = data;
  dg_deltas_unref ((DgDeltas *) request->deltas);
  dg_source_locations_clear (&request->locations);
  if (request->machine_code != NULL)
    dg_request_free ((DgRequest *) request->machine_code);
  g_free (request);
}

static gpointer
run_request (gpointer request, GCancellable *cancellable, GError **error)
{
  return dg_annotate_job_run (request, cancellable, error);
}

void
dg_annotate_job_start (const DgAnnotateRequest *request, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer user_data)
{
  DgAnnotateRequest *copy = g_memdup2 (request, sizeof *request);
  copy->deltas = dg_deltas_ref (request->deltas);
  dg_source_locations_copy (&copy->locations, &request->locations);
  if (request->machine_code != NULL)
    copy->machine_code = dg_request_copy (request->machine_code);
  dg_job_start (run_request, copy, free_request, (GDestroyNotify) dg_annotate_result_free,
                cancellable, callback, user_data);
}

typedef struct
{
  DgProfile *profile;
  DgSourceLocation location;
} Memory;

static void
free_memory (gpointer data)
{
  Memory *memory = data;
  dg_profile_unref (memory->profile);
  dg_source_location_clear (&memory->location);
  g_free (memory);
}

static gpointer
store_memory (gpointer data, GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  const Memory *memory = data;
  return GINT_TO_POINTER (!dg_profile_can_be_read_again (memory->profile) ||
                          dg_source_memory_store (memory->profile->files[0].path,
                                                  dg_profile_get_time (memory->profile),
                                                  &memory->location, error));
}

void
dg_remember_location_start (const DgProfile *profile, const DgSourceLocation *location,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  Memory *memory = g_new0 (Memory, 1);
  memory->profile = dg_profile_ref (profile);
  dg_source_location_set (&memory->location, location->folder, location->revision);
  dg_job_start (store_memory, memory, free_memory, NULL, NULL, callback, user_data);
}
