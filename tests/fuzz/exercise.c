#include "exercise.h"

#include <math.h>
#include <string.h>

#include "jobs/diff-job.h"
#include "jobs/export/export-job.h"
#include "jobs/pictures/picture-job.h"
#include "layout/views/graph-candidates.h"
#include "layout/views/navigation.h"
#include "render/views/shape-text.h"
#include "report/findings/findings-text.h"
#include "report/match-text.h"
#include "report/table/cells.h"
#include "report/table/columns.h"
#include "writers/annotation-json.h"

#define MOST_LINES 8
#define ROOM ((DgSize){ 640, 400 })

static void
check_words (const char *text, const DgExercise *exercise)
{
  static const char *const words[] = { "nan", "inf" };
  for (gsize i = 0; text != NULL && exercise->checks_words && i < G_N_ELEMENTS (words); i++)
    for (const char *at = text; (at = strstr (at, words[i])) != NULL; at++)
      if ((at == text || !g_ascii_isalpha (at[-1])) && !g_ascii_isalpha (at[3]))
        g_error ("A number is not finite in: %s", text);
}

static void
check_shown (const char *text, const DgExercise *exercise)
{
  g_assert_true (text == NULL || (g_utf8_validate (text, -1, NULL) && !strchr (text, '\x1b')));
  check_words (text, exercise);
}

static void
check_findings (const DgDiff *diff, const DgExercise *exercise)
{
  g_autoptr (DgFindingsText) findings = dg_findings_text_new (diff, DG_TEXT_COMPACT);
  check_shown (findings->summary, exercise);
  for (guint32 i = 0; i < findings->n_items; i++)
    check_shown (findings->items[i].text, exercise);
}

static void
check_table (const DgDeltas *deltas, DgTableKind kind, DgId row, const DgExercise *exercise)
{
  const guint32 choice = exercise->choice;
  const DgColumns columns = dg_columns_new (DG_DEFAULT_COLUMNS, deltas);
  const DgTableQuery query = { .kind = kind,
                               .row = row,
                               .grouping = choice % 4,
                               .sort = columns.items[choice % columns.n_items],
                               .order = choice % 3,
                               .follows = TRUE,
                               .relative = choice % 5 == 0 };
  g_autoptr (DgTable) table = dg_table_new (deltas, &query);
  for (guint32 i = 0; i < MIN (table->n_lines, MOST_LINES); i++)
    {
      g_auto (DgNameCell) name = dg_table_get_name_cell (table, table->lines[i], choice % 2);
      check_shown (name.name, exercise);
      for (guint c = 0; c < columns.n_items; c++)
        if (columns.items[c].quantity != DG_QUANTITY_NAME)
          {
            const DgNumberCell cell =
                dg_table_get_number_cell (table, table->lines[i], columns.items[c], choice % 2);
            g_assert_cmpfloat (fabs (cell.bar), <=, 1);
            check_shown (cell.text.text, exercise);
          }
    }
}

static void
check_scene (const DgView *view, const DgExercise *exercise)
{
  const DgViewport viewport = { ROOM, dg_view_get_home_camera (view, ROOM), DG_ROOT_NODE };
  g_autoptr (DgScene) scene = dg_scene_new (view, viewport);
  for (DgId i = 0; i < scene->shapes->len; i++)
    {
      const DgShape *shape = dg_scene_get_shape (scene, i);
      g_assert_true (isfinite (shape->rect.x + shape->rect.y));
      g_assert_true (isfinite (shape->rect.width * shape->rect.height));
      g_autofree char *details = i < MOST_LINES ? dg_shape_dup_details (scene, shape) : NULL;
      check_shown (details, exercise);
    }
}

static void
check_view (const DgDiff *diff, DgViewKind kind, DgId row, const DgExercise *exercise)
{
  DgViewOptions options = dg_view_options_default (kind);
  options.focus = row;
  options.area = exercise->choice / 2 % 2;
  options.grouping = exercise->choice / 4 % 2;
  options.is_inverted = exercise->choice / 16 % 2 == 1;
  options.side = exercise->choice / 8 % 2;
  if (kind != DG_VIEW_GRAPH)
    {
      g_autoptr (DgView) view = dg_view_new (diff, &options, NULL);
      check_scene (view, exercise);
    }
  else if (dg_view_check_calls (diff) == DG_BLANK_NOT)
    g_ptr_array_unref (dg_graph_candidates_new (diff, &options, ROOM));
  if (!exercise->paints)
    return;

  const DgPicture picture = { .diff = diff,
                              .options = options,
                              .image = { DG_FORMAT_PNG, ROOM.width, ROOM.height, 1 } };
  g_autoptr (GError) error = NULL;
  cairo_surface_destroy (dg_picture_paint (&picture, NULL, &error));
  g_assert_no_error (error);
}

static void
check_annotation (const DgDeltas *deltas, DgId row, const DgExercise *exercise)
{
  g_autoptr (DgAnnotation) annotation = dg_annotation_new (deltas, row);
  for (guint32 i = 0; i < annotation->files->len; i++)
    dg_annotated_file_align (dg_annotation_get_file (annotation, i));
  g_autofree char *text = NULL;
  size_t length;
  FILE *stream = open_memstream (&text, &length);
  dg_write_annotation_json (annotation, &(DgListingOptions){ 0 }, stream);
  fclose (stream);
  check_words (text, exercise);
}

static void
check_reopens (const DgDiff *diff, const char *path)
{
  g_autoptr (DgRequest) request = dg_request_new (path, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (DgComparison) reopened = dg_diff_job_compare (request, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (reopened->n_rows, ==, diff->comparison->n_rows);
}

static void
check_export (const DgDiff *diff, DgFormat format, const DgExercise *exercise)
{
  g_autofree char *path = g_build_filename (exercise->folder, "export", NULL);
  g_auto (DgWarnings) notes = { 0 };
  g_autoptr (GError) error = NULL;
  if (!dg_export_job_run (diff, format, &DG_DEFAULT_REPORT_OPTIONS, path, &notes, NULL, &error))
    {
      g_assert_nonnull (error);
      return;
    }
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  check_words (text, exercise);
  if (format == DG_FORMAT_JSON)
    check_shown (text, exercise);
  if (format == DG_FORMAT_CALLGRIND)
    check_reopens (diff, path);
}

void
dg_exercise_diff (const DgDiff *diff, const DgExercise *exercise)
{
  const guint32 n_rows = diff->comparison->n_rows;
  const DgId row = n_rows > 0 ? exercise->choice % n_rows : DG_NO_ID;
  check_findings (diff, exercise);
  for (DgTableKind kind = 0; kind <= DG_TABLE_CALLEES; kind++)
    check_table (diff->deltas, kind, row, exercise);
  check_table (diff->deltas, DG_TABLE_EVENTS + exercise->choice / 3 % 5, row, exercise);
  for (DgViewKind kind = 0; kind < DG_N_VIEWS; kind++)
    {
      check_view (diff, kind, DG_NO_ID, exercise);
      check_view (diff, kind, row, exercise);
    }
  for (DgFormat format = 0; format < DG_N_FORMATS; format++)
    if (dg_export_job_supports (diff, format))
      check_export (diff, format, exercise);
  if (row == DG_NO_ID)
    return;
  g_free (dg_matching_explain (diff->comparison->matching, row));
  check_annotation (diff->deltas, row, exercise);
}
