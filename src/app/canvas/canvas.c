#include "app/canvas/canvas-private.h"
#include "app/widgets/image-texture.h"
#include "app/widgets/style.h"
#include "jobs/job.h"
#include "render/views/shape-text.h"

G_DEFINE_FINAL_TYPE (DgCanvas, dg_canvas, GTK_TYPE_WIDGET)

double
dg_canvas_get_text_scale (DgCanvas *self)
{
  int dpi;
  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-xft-dpi", &dpi, NULL);
  return CLAMP (dpi / 1024.0 / 96, 1, 3);
}

DgLook
dg_canvas_get_look (DgCanvas *self)
{
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (GTK_WIDGET (self)));
  if (g_strcmp0 (self->font_family, pango_font_description_get_family (font)) != 0)
    {
      g_free (self->font_family);
      self->font_family = g_strdup (pango_font_description_get_family (font));
    }
  return (DgLook){ dg_style_get_palette ()->dark, self->font_family, self->search };
}

const DgView *
dg_canvas_get_view (DgCanvas *self)
{
  return self->frozen ? NULL : self->view;
}

const DgScene *
dg_canvas_get_scene (DgCanvas *self)
{
  return self->painted != NULL ? self->painted->scene : NULL;
}

const DgScene *
dg_canvas_get_live_scene (DgCanvas *self)
{
  const DgScene *scene = dg_canvas_get_scene (self);
  return scene != NULL && scene->view == dg_canvas_get_view (self) &&
                 scene->viewport.root == self->viewport.root
             ? scene
             : NULL;
}

DgViewport
dg_canvas_get_viewport (DgCanvas *self)
{
  return self->viewport;
}

DgCamera
dg_canvas_get_lag (DgCanvas *self)
{
  const DgScene *scene = dg_canvas_get_live_scene (self);
  return scene == NULL ? DG_CAMERA_IDENTITY
                       : dg_camera_between (scene->viewport.camera, self->viewport.camera);
}

DgId
dg_canvas_hit (DgCanvas *self, DgPoint point)
{
  const DgScene *scene = dg_canvas_get_live_scene (self);
  const DgCamera undo = dg_camera_between (dg_canvas_get_lag (self), DG_CAMERA_IDENTITY);
  return scene == NULL ? DG_NO_ID : dg_scene_hit (scene, dg_camera_map_point (undo, point));
}

const DgShape *
dg_canvas_get_cursor (DgCanvas *self)
{
  const DgScene *scene = dg_canvas_get_live_scene (self);
  return scene == NULL || self->cursor == DG_NO_ID ? NULL
                                                   : dg_scene_get_shape (scene, self->cursor);
}

static void
describe (DgCanvas *self)
{
  if (self->painted == NULL)
    return;
  const DgShape *cursor = dg_canvas_get_cursor (self);
  g_autoptr (GString) text = g_string_new (NULL);
  if (cursor != NULL)
    {
      g_autofree char *name = dg_shape_dup_name (self->painted->scene, cursor);
      g_autofree char *details = dg_shape_dup_details (self->painted->scene, cursor);
      g_string_printf (text, "%s\n%s\n", name, details);
    }
  g_string_append (text, self->painted->description);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text->str, -1);
}

void
dg_canvas_set_cursor (DgCanvas *self, DgId shape)
{
  self->cursor = shape;
  describe (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A scene may hold the last reference to two large profiles. */
static void
drop_painted (DgCanvas *self)
{
  g_clear_object (&self->texture);
  const DgScene *scene = dg_canvas_get_scene (self);
  if (scene != NULL && scene->view != self->view)
    dg_job_release (g_steal_pointer (&self->painted), (GDestroyNotify) dg_painted_scene_free);
  g_clear_pointer (&self->painted, dg_painted_scene_free);
  self->cursor = self->hover = DG_NO_ID;
}

static void
show_frame (DgCanvas *self, DgPaintedScene *painted)
{
  const DgScene *old = dg_canvas_get_scene (self);
  DgId cursor = DG_NO_ID;
  if (old != NULL && old->view == painted->scene->view && self->cursor != DG_NO_ID)
    cursor = dg_scene_find_shape (painted->scene, dg_scene_get_shape (old, self->cursor));

  drop_painted (self);
  self->painted = painted;
  self->texture = dg_texture_new_for_image (painted->pixels);
  dg_canvas_set_cursor (self, cursor);
  dg_canvas_update_hover (self);
  g_signal_emit_by_name (self, "painted");
}

static void
on_frame_painted (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  DgPaintedScene *painted = dg_job_finish (result, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  DgCanvas *self = user_data;
  g_clear_object (&self->painting);
  if (painted != NULL)
    show_frame (self, painted);
  else
    g_warning ("%s", error->message);
  if (self->needs_frame)
    dg_canvas_request_frame (self);
}

/* One frame is painted at a time, so a burst of input costs two. */
void
dg_canvas_request_frame (DgCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  self->needs_frame = TRUE;
  gtk_widget_queue_draw (widget);
  if (self->view == NULL || self->painting != NULL || !gtk_widget_get_mapped (widget) ||
      self->viewport.size.width < 1 || self->viewport.size.height < 1)
    return;

  const DgLook look = dg_canvas_get_look (self);
  self->needs_frame = FALSE;
  self->painting = g_cancellable_new ();
  dg_frame_job_start (self->view, self->viewport, &look,
                      gtk_widget_get_scale_factor (widget) * dg_canvas_get_text_scale (self),
                      self->painting, on_frame_painted, self);
}

void
dg_canvas_set_view (DgCanvas *self, const DgView *view)
{
  DgView *old = g_steal_pointer (&self->view);
  DgId root = DG_ROOT_NODE;
  if (old != NULL && old->tree != NULL && view != NULL && view->tree != NULL)
    root = dg_change_tree_follow (view->tree, old->tree, self->viewport.root);
  dg_job_release (old, (GDestroyNotify) dg_view_unref);

  self->view = view != NULL ? dg_view_ref (view) : NULL;
  self->frozen = FALSE;
  self->viewport.root = root;
  if (view == NULL)
    {
      dg_job_cancel (&self->painting);
      drop_painted (self);
    }
  dg_canvas_start_camera (self);
}

void
dg_canvas_freeze (DgCanvas *self)
{
  self->frozen = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
dg_canvas_set_selection (DgCanvas *self, DgId row)
{
  const DgShape *cursor = dg_canvas_get_cursor (self);
  self->selection = row;
  dg_canvas_set_cursor (self, cursor != NULL && cursor->row == row ? self->cursor : DG_NO_ID);
}

void
dg_canvas_set_search (DgCanvas *self, const char *search)
{
  g_free (self->search);
  self->search = g_strdup (search);
  dg_canvas_request_frame (self);
}

static void
dg_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline G_GNUC_UNUSED)
{
  DgCanvas *self = DG_CANVAS (widget);
  const double scale = dg_canvas_get_text_scale (self);
  const DgSize size = { width / scale, height / scale };
  if (size.width == self->viewport.size.width && size.height == self->viewport.size.height)
    return;
  dg_canvas_resize_camera (self, size);
  g_signal_emit_by_name (self, "resized");
}

static void
dg_canvas_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (dg_canvas_parent_class)->map (widget);
  if (DG_CANVAS (widget)->needs_frame)
    dg_canvas_request_frame (DG_CANVAS (widget));
}

static void
dg_canvas_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (dg_canvas_parent_class)->system_setting_changed (widget, setting);
  gtk_widget_queue_allocate (widget);
  dg_canvas_request_frame (DG_CANVAS (widget));
}

static void
dg_canvas_dispose (GObject *object)
{
  DgCanvas *self = DG_CANVAS (object);
  if (self->slide != NULL)
    {
      dg_canvas_set_view (self, NULL);
      g_clear_object (&self->slide);
    }
  g_clear_pointer (&self->search, g_free);
  g_clear_pointer (&self->font_family, g_free);
  G_OBJECT_CLASS (dg_canvas_parent_class)->dispose (object);
}

static void
dg_canvas_class_init (DgCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_canvas_dispose;
  widget_class->size_allocate = dg_canvas_size_allocate;
  widget_class->map = dg_canvas_map;
  widget_class->snapshot = dg_canvas_snapshot;
  widget_class->system_setting_changed = dg_canvas_system_setting_changed;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  const GType type = DG_TYPE_CANVAS;
  g_signal_new ("painted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("resized", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("row-selected", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  g_signal_new ("row-activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  g_signal_new ("menu-requested", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void
dg_canvas_init (DgCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  dg_canvas_init_camera (self);
  self->selection = self->hover = self->cursor = DG_NO_ID;

  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  dg_canvas_add_controllers (self);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (dg_canvas_request_frame), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (dg_canvas_request_frame), self, G_CONNECT_SWAPPED);
}
