#include "app/canvas/picture-export.h"

#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/compat/message.h"
#include "app/widgets/image-texture.h"
#include "jobs/job.h"
#include "model/plain-text.h"

#define FORM "/app/deltagrind/Deltagrind/canvas/export-form.ui"

/* The form opens on what was last chosen. */
static DgImageSpec last_image = { DG_IMAGE_PNG, 1280, 720, 2 };

typedef struct
{
  GtkWidget *owner;
  DgDocument *document;
  DgPictureFunc describe;
  GtkBuilder *form;
  DgImageSpec image;
  gboolean dark;
} Export;

static Export *
export_new (GtkWidget *owner, DgDocument *document, DgPictureFunc describe, gboolean dark)
{
  Export *export = g_rc_box_new0 (Export);
  *export = (Export){ NULL, g_object_ref (document), describe, NULL, last_image, dark };
  g_set_weak_pointer (&export->owner, owner);
  return export;
}

static void
export_clear (gpointer data)
{
  Export *export = data;
  g_clear_weak_pointer (&export->owner);
  g_clear_object (&export->form);
  g_object_unref (export->document);
}

static void
export_unref (gpointer data)
{
  g_rc_box_release_full (data, export_clear);
}

static void
finish (Export *export, const char *message, const GError *error)
{
  if (error == NULL)
    dg_document_say (export->document, message);
  else if (export->owner != NULL && gtk_widget_get_root (export->owner) != NULL)
    dg_show_error (export->owner, _ ("Could Not Make the Picture"), error);
  export_unref (export);
  g_application_release (g_application_get_default ());
}

static void
on_written (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = dg_job_finish (result, &error);
  g_autofree char *name = g_filename_display_basename (path != NULL ? path : "");
  g_autofree char *plain = dg_plain_text (name, DG_QUOTED_CHARS);
  g_autofree char *message = g_strdup_printf (_ ("Picture saved as “%s”"), plain);
  finish (user_data, message, error);
}

static void
on_painted (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  cairo_surface_t *surface = dg_job_finish (result, &error);
  if (surface != NULL)
    {
      g_autoptr (GdkTexture) texture = dg_texture_new_for_image (surface);
      gdk_clipboard_set_texture (gdk_display_get_clipboard (gdk_display_get_default ()), texture);
      cairo_surface_destroy (surface);
    }
  finish (user_data, _ ("Picture copied"), error);
}

/* Closing the tab or the last window lets it finish. */
static void
start (Export *export, const char *path)
{
  DgPicture picture;
  if (!export->describe (export->owner, &picture))
    return;
  picture.image = export->image;
  picture.look.dark = export->dark;
  g_application_hold (g_application_get_default ());
  dg_picture_job_start (&picture, path, NULL, path != NULL ? on_written : on_painted,
                        g_rc_box_acquire (export));
}

static void
on_chosen (GtkWidget *owner G_GNUC_UNUSED, const char *const *paths, gpointer data)
{
  Export *export = data;
  export->image.format = dg_image_format_for_path (paths[0], export->image.format);
  start (export, paths[0]);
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
on_accepted (GtkWidget *owner, GtkWidget *extra G_GNUC_UNUSED, gpointer data)
{
  static const char *const stems[DG_N_VIEWS] = { "treemap", "call-graph", "flame-graph" };
  static const char *const filters[DG_N_IMAGE_FORMATS] = { N_ ("PNG Images"), N_ ("SVG Images"),
                                                           N_ ("PDF Documents") };
  Export *export = data;
  g_autoptr (GError) error = NULL;
  DgPicture picture;

  export->image = (DgImageSpec){ gtk_drop_down_get_selected (get_field (export, "format")),
                                 read_side (export, "width"), read_side (export, "height"),
                                 gtk_drop_down_get_selected (get_field (export, "scale")) + 1 };
  export->dark = gtk_drop_down_get_selected (get_field (export, "style")) == 1;
  if (!dg_image_spec_check (&export->image, &error))
    dg_show_error (owner, _ ("Could Not Make the Picture"), error);
  if (error != NULL || !export->describe (owner, &picture))
    return;
  last_image = export->image;

  const char *suffix = dg_image_format_get_id (export->image.format);
  g_autofree char *name = g_strdup_printf ("%s.%s", stems[picture.options.kind], suffix);
  g_autofree char *pattern = g_strdup_printf ("*.%s", suffix);
  const DgChooser chooser = {
    DG_CHOOSE_SAVE, _ ("Save Picture"), NULL, name, _ (filters[export->image.format]), pattern
  };
  dg_choose (owner, &chooser, on_chosen, g_rc_box_acquire (export), export_unref);
}

void
dg_export_picture (GtkWidget *owner, DgDocument *document, DgPictureFunc describe)
{
  DgPicture picture;
  if (!describe (owner, &picture))
    return;
  Export *export = export_new (owner, document, describe, picture.look.dark);
  export->form = gtk_builder_new_from_resource (FORM);
  gtk_drop_down_set_selected (get_field (export, "format"), last_image.format);
  gtk_spin_button_set_range (get_field (export, "width"), DG_MIN_PICTURE_WIDTH, DG_MAX_IMAGE_SIDE);
  gtk_spin_button_set_range (get_field (export, "height"), DG_MIN_PICTURE_HEIGHT,
                             DG_MAX_IMAGE_SIDE);
  gtk_spin_button_set_value (get_field (export, "width"), last_image.width);
  gtk_spin_button_set_value (get_field (export, "height"), last_image.height);
  gtk_drop_down_set_selected (get_field (export, "scale"), (guint) last_image.scale - 1);
  gtk_drop_down_set_selected (get_field (export, "style"), export->dark ? 1 : 0);

  const DgQuestion question = { .heading = _ ("Export Picture"),
                                .accept = _ ("_Export…"),
                                .extra = get_field (export, "form") };
  dg_ask (owner, &question, on_accepted, export, export_unref);
}

void
dg_copy_picture (GtkWidget *owner, DgDocument *document, DgPictureFunc describe)
{
  DgPicture picture;
  if (!describe (owner, &picture))
    return;
  Export *export = export_new (owner, document, describe, picture.look.dark);
  start (export, NULL);
  export_unref (export);
}
