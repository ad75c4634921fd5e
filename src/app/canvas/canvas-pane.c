#include "analysis/row-identity.h"
#include "app/canvas/breadcrumbs.h"
#include "app/canvas/canvas-pane-private.h"
#include "app/canvas/picture-export.h"
#include "app/compat/shared-menu.h"
#include "jobs/job.h"
#include "jobs/pictures/picture-job.h"
#include "render/views/legend.h"
#include "render/views/view-text.h"

/* A fitted graph is chosen anew once its room has changed by this factor. */
#define REFIT_FACTOR 1.25
#define LEGEND_HEIGHT 24

G_DEFINE_FINAL_TYPE (DgCanvasPane, dg_canvas_pane, ADW_TYPE_BIN)

static void
on_view_built (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DgView) view = dg_job_finish (result, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  DgCanvasPane *self = user_data;
  g_clear_object (&self->building);
  dg_canvas_set_view (self->canvas, view);
  dg_canvas_set_selection (self->canvas, dg_document_get_selection (self->document));
  gtk_widget_set_visible (self->failure, view == NULL);
  if (view != NULL)
    return;

  g_autofree char *sentence = g_strdup_printf ("%s.", error->message);
  sentence[0] = g_ascii_toupper (sentence[0]);
  gtk_label_set_text (self->failure_text, sentence);
  gtk_widget_queue_draw (GTK_WIDGET (self->legend));
  /* dot may be there by the time the user comes back. */
  self->stale = TRUE;
}

static gboolean
build (gpointer user_data)
{
  DgCanvasPane *self = user_data;
  const DgSize room = dg_canvas_get_viewport (self->canvas).size;
  self->build_source = 0;
  if (!self->stale || self->diff == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      room.width < 1 || room.height < 1)
    return G_SOURCE_REMOVE;

  DgViewOptions options = self->options;
  /* While the user walks the graph, callers stay on the left. */
  if (options.focus != DG_NO_ID && options.path_length == 0)
    options.flow = DG_FLOW_RIGHT;
  self->stale = FALSE;
  self->room = room;
  self->building = g_cancellable_new ();
  dg_view_job_start (self->diff, &options, room, dg_canvas_get_look (self->canvas).font_family,
                     self->building, on_view_built, self);
  return G_SOURCE_REMOVE;
}

/* One action can change several things, and a pane that has just appeared has no size yet. */
static void
queue_build (DgCanvasPane *self)
{
  if (self->stale && self->build_source == 0 && self->document != NULL)
    self->build_source = g_idle_add (build, self);
}

void
dg_canvas_pane_invalidate (DgCanvasPane *self)
{
  dg_job_cancel (&self->building);
  self->stale = TRUE;
  dg_canvas_pane_update_actions (self);
  queue_build (self);
}

static gboolean
differs_much (double a, double b)
{
  return a > REFIT_FACTOR * b || b > REFIT_FACTOR * a;
}

static void
on_resized (DgCanvasPane *self)
{
  const DgSize room = dg_canvas_get_viewport (self->canvas).size;
  if (self->options.kind == DG_VIEW_GRAPH && (differs_much (room.width, self->room.width) ||
                                              differs_much (room.height, self->room.height)))
    {
      dg_job_cancel (&self->building);
      self->stale = TRUE;
    }
  queue_build (self);
}

static void
set_diff (DgCanvasPane *self, const DgDiff *diff)
{
  dg_job_release (self->diff, (GDestroyNotify) dg_diff_unref);
  self->diff = diff != NULL ? dg_diff_ref (diff) : NULL;
}

static void
on_diff_changed (DgCanvasPane *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  DgViewOptions *options = &self->options;
  if (diff == self->diff)
    return;
  if (diff == NULL || self->diff == NULL)
    options->focus =
        options->kind == DG_VIEW_GRAPH ? dg_document_get_selection (self->document) : DG_NO_ID;
  else if (options->focus != DG_NO_ID && diff->comparison != self->diff->comparison)
    options->focus =
        dg_comparison_follow_row (diff->comparison, self->diff->comparison, options->focus);
  options->came_from = DG_NO_ID;
  options->path_length = 0;

  /* A hidden pane would keep the old profiles in memory for as long as it stays hidden. */
  const gboolean has_same_rows =
      diff != NULL && self->diff != NULL && diff->comparison == self->diff->comparison;
  if (has_same_rows || gtk_widget_get_mapped (GTK_WIDGET (self)))
    dg_canvas_freeze (self->canvas);
  else
    dg_canvas_set_view (self->canvas, NULL);
  set_diff (self, diff);
  dg_canvas_pane_invalidate (self);
}

static void
centre_graph (DgCanvasPane *self, guint row)
{
  DgViewOptions *options = &self->options;
  on_diff_changed (self);
  if (options->kind != DG_VIEW_GRAPH || (options->focus == row && options->path_length == 0))
    return;
  options->came_from = options->focus;
  options->focus = row;
  options->path_length = 0;
  dg_canvas_pane_invalidate (self);
}

static void
on_selection_changed (DgCanvasPane *self)
{
  const DgId row = dg_document_get_selection (self->document);
  on_diff_changed (self);
  dg_canvas_set_selection (self->canvas, row);
  if (!self->selecting)
    centre_graph (self, row);
}

static void
on_path_shown (DgCanvasPane *self)
{
  if (self->options.kind != DG_VIEW_GRAPH)
    return;
  dg_view_options_set_path (&self->options, dg_document_get_path (self->document));
  dg_canvas_pane_invalidate (self);
}

static void
on_search_changed (DgCanvasPane *self)
{
  dg_canvas_set_search (self->canvas, dg_document_get_search (self->document));
}

static void
on_numbers_changed (DgCanvasPane *self)
{
  if (self->document == NULL)
    return;
  on_diff_changed (self);
  if (self->options.style == dg_document_get_text_style (self->document))
    return;
  self->options.style = dg_document_get_text_style (self->document);
  dg_canvas_pane_invalidate (self);
}

static void
on_row_selected (DgCanvasPane *self, guint row)
{
  self->selecting = TRUE;
  dg_document_select (self->document, row);
  self->selecting = FALSE;
}

static void
on_row_activated (DgCanvasPane *self, guint row)
{
  dg_document_activate (self->document, row);
}

static void
on_painted (DgCanvasPane *self)
{
  const DgScene *scene = dg_canvas_get_scene (self->canvas);
  gtk_widget_queue_draw (GTK_WIDGET (self->legend));
  gtk_drawing_area_set_content_height (
      self->legend, (int) (LEGEND_HEIGHT * dg_canvas_get_text_scale (self->canvas)));
  if (scene->view != self->crumbs_view || scene->viewport.root != self->crumbs_root)
    dg_breadcrumbs_update (self->breadcrumbs, scene);
  self->crumbs_view = scene->view;
  self->crumbs_root = scene->viewport.root;
}

static void
draw_legend (GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height,
             gpointer user_data)
{
  DgCanvasPane *self = user_data;
  const DgScene *scene = dg_canvas_get_scene (self->canvas);
  const DgLook look = dg_canvas_get_look (self->canvas);
  const double scale = dg_canvas_get_text_scale (self->canvas);
  cairo_scale (cr, scale, scale);
  if (scene != NULL)
    dg_paint_legend (cr, scene, &look, (DgRect){ 0, 0, width / scale, height / scale });
}

static gboolean
describe_picture (GtkWidget *owner, DgPicture *picture)
{
  DgCanvasPane *self = DG_CANVAS_PANE (owner);
  if (self->diff == NULL)
    return FALSE;
  *picture = (DgPicture){ .diff = self->diff,
                          .options = self->options,
                          .look = dg_canvas_get_look (self->canvas),
                          .shown = self->stale || self->building != NULL
                                       ? NULL
                                       : dg_canvas_get_view (self->canvas),
                          .viewport = dg_canvas_get_viewport (self->canvas) };
  return TRUE;
}

void
dg_canvas_pane_export (DgCanvasPane *self)
{
  dg_export_picture (GTK_WIDGET (self), describe_picture);
}

void
dg_canvas_pane_copy (DgCanvasPane *self)
{
  dg_copy_picture (GTK_WIDGET (self), describe_picture);
}

GtkWidget *
dg_canvas_pane_get_controls (DgCanvasPane *self)
{
  return self->controls;
}

GtkWidget *
dg_canvas_pane_new (DgDocument *document, DgViewKind kind)
{
  DgCanvasPane *self = g_object_new (DG_TYPE_CANVAS_PANE, NULL);
  self->document = g_object_ref (document);
  self->options = dg_view_options_default (kind);
  self->options.style = dg_document_get_text_style (document);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  dg_view_kind_get_name (kind), -1);
  dg_canvas_pane_add_actions (self);

  dg_document_follow_numbers (document, G_CALLBACK (on_numbers_changed), self);
  dg_document_watch (document, "notify::selection", G_CALLBACK (on_selection_changed), self);
  dg_document_watch (document, "notify::search", G_CALLBACK (on_search_changed), self);
  dg_document_watch (document, "row-activated", G_CALLBACK (centre_graph), self);
  dg_document_watch (document, "path-shown", G_CALLBACK (on_path_shown), self);
  on_selection_changed (self);
  if (dg_document_get_path (document).n > 0)
    on_path_shown (self);
  on_search_changed (self);
  dg_canvas_pane_invalidate (self);
  return GTK_WIDGET (self);
}

static void
dg_canvas_pane_dispose (GObject *object)
{
  DgCanvasPane *self = DG_CANVAS_PANE (object);
  if (self->document != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->document, self);
      g_clear_object (&self->document);
      dg_canvas_pane_remove_actions (self);
    }
  dg_job_cancel (&self->building);
  g_clear_handle_id (&self->build_source, g_source_remove);
  set_diff (self, NULL);
  G_OBJECT_CLASS (dg_canvas_pane_parent_class)->dispose (object);
}

static void
dg_canvas_pane_class_init (DgCanvasPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_canvas_pane_dispose;
  g_type_ensure (DG_TYPE_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/canvas/canvas-pane.ui");
  gtk_widget_class_bind_template_callback (widget_class, dg_shared_menu_ref);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, canvas);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, failure);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, failure_text);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, breadcrumbs);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, legend);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, context_menu);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, controls);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, area_switch);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, side_switch);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, inverted);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, overview);
  gtk_widget_class_bind_template_child (widget_class, DgCanvasPane, menu_button);
  gtk_widget_class_bind_template_callback (widget_class, on_painted);
  gtk_widget_class_bind_template_callback (widget_class, on_resized);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
dg_canvas_pane_init (DgCanvasPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->legend, draw_legend, self, NULL);
  g_signal_connect (self, "map", G_CALLBACK (queue_build), NULL);
}
