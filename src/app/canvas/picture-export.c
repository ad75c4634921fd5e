#include "app/canvas/picture-export.h"

#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/compat/message.h"
#include "app/export/export-task.h"
#include "app/widgets/image-texture.h"
#include "jobs/job.h"

#define FORM "/app/deltagrind/Deltagrind/canvas/export-form.ui"

/* In pixels, on its longer side. */
#define PREVIEW_SIZE 704.0

/* The form opens on what was last chosen. */
static DgImageSpec last_image = { DG_FORMAT_PNG, 1280, 720, 2 };

typedef struct
{
  DgPictureFunc describe;
  GWeakRef owner;
  GtkBuilder *form;
  GCancellable *previewing;
  DgImageSpec image;
  gboolean dark;
} Export;

static void
export_clear (gpointer data)
{
  Export *export = data;
  dg_job_cancel (&export->previewing);
  g_weak_ref_clear (&export->owner);
  g_object_set_data (gtk_builder_get_object (export->form, "preview"), "export", NULL);
  g_object_unref (export->form);
}

static void
export_unref (gpointer data)
{
  g_rc_box_release_full (data, export_clear);
}

static void
on_written (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer task)
{
  g_autoptr (GError) error = NULL;
  dg_job_finish (result, &error);
  dg_export_task_finish (task, NULL, error);
}

static void
on_painted (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer task)
{
  g_autoptr (GError) error = NULL;
  cairo_surface_t *surface = dg_job_finish (result, &error);
  if (surface != NULL)
    {
      g_autoptr (GdkTexture) texture = dg_texture_new_for_image (surface);
      gdk_clipboard_set_texture (gdk_display_get_clipboard (gdk_display_get_default ()), texture);
      cairo_surface_destroy (surface);
    }
  dg_export_task_finish (task, NULL, error);
}

static void
on_chosen (GtkWidget *owner, const char *const *paths, gpointer data)
{
  const Export *export = data;
  DgPicture picture;
  if (!export->describe (owner, &picture))
    return;
  picture.image = export->image;
  picture.image.format = dg_picture_format_for_path (paths[0], export->image.format);
  picture.look.dark = export->dark;
  DgExportTask *task = dg_export_task_new (owner, paths[0]);
  dg_picture_job_start (&picture, paths[0], dg_export_task_get_cancellable (task), on_written,
                        task);
}

static gpointer
get_field (const Export *export, const char *name)
{
  return gtk_builder_get_object (export->form, name);
}

static double
read_side (const Export *export, const char *name)
{
  gtk_spin_button_update (get_field (export, name));
  return gtk_spin_button_get_value (get_field (export, name));
}

static void
on_previewed (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer preview)
{
  cairo_surface_t *surface = dg_job_finish (result, NULL);
  if (surface == NULL)
    return;
  g_autoptr (GdkTexture) texture = dg_texture_new_for_image (surface);
  gtk_picture_set_paintable (preview, GDK_PAINTABLE (texture));
  cairo_surface_destroy (surface);
}

static void
update_preview (GObject *preview)
{
  Export *export = g_object_get_data (preview, "export");
  g_autoptr (GtkWidget) owner = export != NULL ? g_weak_ref_get (&export->owner) : NULL;
  DgPicture picture;
  if (owner == NULL || gtk_widget_get_root (owner) == NULL || !export->describe (owner, &picture))
    return;
  const double width = gtk_spin_button_get_value (get_field (export, "width"));
  const double height = gtk_spin_button_get_value (get_field (export, "height"));
  picture.image = (DgImageSpec){ DG_FORMAT_PNG, width, height, PREVIEW_SIZE / MAX (width, height) };
  picture.look.dark = gtk_drop_down_get_selected (get_field (export, "style")) == 1;
  dg_job_cancel (&export->previewing);
  export->previewing = g_cancellable_new ();
  dg_picture_job_start (&picture, NULL, export->previewing, on_previewed, preview);
}

static void
on_accepted (GtkWidget *owner, GtkWidget *extra G_GNUC_UNUSED, gpointer data)
{
  static const char *const stems[DG_N_VIEWS] = { "treemap", "call-graph", "flame-graph" };
  static const char *const filters[] = { N_ ("PNG Images"), N_ ("SVG Images"),
                                         N_ ("PDF Documents") };
  Export *export = data;
  g_autoptr (GError) error = NULL;
  DgPicture picture;

  export->image =
      (DgImageSpec){ DG_FORMAT_PNG + gtk_drop_down_get_selected (get_field (export, "format")),
                     read_side (export, "width"), read_side (export, "height"),
                     gtk_drop_down_get_selected (get_field (export, "scale")) + 1 };
  export->dark = gtk_drop_down_get_selected (get_field (export, "style")) == 1;
  if (!dg_image_spec_check (&export->image, &error))
    dg_show_error (owner, _ ("Could Not Make the Picture"), error);
  if (error != NULL || !export->describe (owner, &picture))
    return;
  last_image = export->image;

  const char *suffix = dg_format_get_id (export->image.format);
  g_autofree char *name = g_strdup_printf ("%s.%s", stems[picture.options.kind], suffix);
  g_autofree char *pattern = g_strdup_printf ("*.%s", suffix);
  const DgChooser chooser = { DG_CHOOSE_SAVE,
                              _ ("Save Picture"),
                              NULL,
                              name,
                              _ (filters[export->image.format - DG_FORMAT_PNG]),
                              pattern };
  dg_choose (owner, &chooser, on_chosen, g_rc_box_acquire (export), export_unref);
}

void
dg_export_picture (GtkWidget *owner, DgPictureFunc describe)
{
  DgPicture picture;
  if (!describe (owner, &picture))
    return;
  Export *export = g_rc_box_new0 (Export);
  export->describe = describe;
  export->form = gtk_builder_new_from_resource (FORM);
  gtk_drop_down_set_selected (get_field (export, "format"), last_image.format - DG_FORMAT_PNG);
  gtk_spin_button_set_range (get_field (export, "width"), DG_MIN_PICTURE_WIDTH, DG_MAX_IMAGE_SIDE);
  gtk_spin_button_set_range (get_field (export, "height"), DG_MIN_PICTURE_HEIGHT,
                             DG_MAX_IMAGE_SIDE);
  gtk_spin_button_set_value (get_field (export, "width"), last_image.width);
  gtk_spin_button_set_value (get_field (export, "height"), last_image.height);
  gtk_drop_down_set_selected (get_field (export, "scale"), (guint) last_image.scale - 1);
  gtk_drop_down_set_selected (get_field (export, "style"), picture.look.dark ? 1 : 0);

  static const char *const changes[][2] = { { "width", "value-changed" },
                                            { "height", "value-changed" },
                                            { "style", "notify::selected" } };
  GObject *preview = get_field (export, "preview");
  g_weak_ref_init (&export->owner, owner);
  g_object_set_data (preview, "export", export);
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    g_signal_connect_object (get_field (export, changes[i][0]), changes[i][1],
                             G_CALLBACK (update_preview), preview, G_CONNECT_SWAPPED);
  update_preview (preview);

  const DgQuestion question = { .heading = _ ("Export Picture"),
                                .accept = _ ("_Export…"),
                                .extra = get_field (export, "form") };
  dg_ask (owner, &question, on_accepted, export, export_unref);
}

void
dg_copy_picture (GtkWidget *owner, DgPictureFunc describe)
{
  DgPicture picture;
  if (!describe (owner, &picture))
    return;
  picture.image = last_image;
  dg_picture_job_start (&picture, NULL, NULL, on_painted, dg_export_task_new (owner, NULL));
}
