#include "app/export/export.h"

#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/compat/message.h"
#include "jobs/export/export-job.h"
#include "jobs/job.h"
#include "model/plain-text.h"

#define MOST_NAME_CHARS 60

/* Reference-counted: the dialog and the worker each hold it. */
typedef struct
{
  DgDiff *diff;
  DgFormat format;
  GWeakRef window;
  GWeakRef document;
  /* Held while writing, so that closing the last window does not lose the file. */
  GApplication *application;
  char *name;
} Export;

static const char *const filter_names[DG_N_FORMATS] = {
  [DG_FORMAT_JSON] = N_ ("JSON Files"),
  [DG_FORMAT_CSV] = N_ ("CSV Files"),
  [DG_FORMAT_MARKDOWN] = N_ ("Markdown Files"),
  [DG_FORMAT_CALLGRIND] = N_ ("Callgrind Files"),
  [DG_FORMAT_CACHEGRIND] = N_ ("Cachegrind Files"),
  [DG_FORMAT_FOLDED] = N_ ("Folded Stacks"),
};

gboolean
dg_export_is_possible (const DgDiff *diff, DgFormat format)
{
  return diff != NULL && dg_export_job_supports (diff, format);
}

static void
clear_export (gpointer data)
{
  Export *export = data;
  dg_job_release (export->diff, (GDestroyNotify) dg_diff_unref);
  g_weak_ref_clear (&export->window);
  g_weak_ref_clear (&export->document);
  if (export->application != NULL)
    g_application_release (export->application);
  g_clear_object (&export->application);
  g_free (export->name);
}

static void
release_export (gpointer data)
{
  g_rc_box_release_full (data, clear_export);
}

static void
tell_outcome (Export *export, char **notes, const GError *error)
{
  g_autoptr (GtkWidget) window = g_weak_ref_get (&export->window);
  g_autoptr (DgDocument) document = g_weak_ref_get (&export->document);
  g_autofree char *heading = g_strdup_printf (
      notes != NULL ? _ ("Exported “%s”") : _ ("Could Not Export “%s”"), export->name);
  if (window == NULL || !gtk_widget_get_visible (window))
    {
      if (notes == NULL)
        g_printerr ("%s\n", error->message);
    }
  else if (notes == NULL)
    dg_show_error (window, heading, error);
  else if (notes[0] != NULL)
    {
      g_autoptr (GString) body = g_string_new (NULL);
      for (char **note = notes; *note != NULL; note++)
        {
          g_autofree char *plain = dg_plain_text (*note, 0);
          g_string_append_printf (body, "%s%s", note == notes ? "" : "\n\n", plain);
        }
      dg_show_message (window, heading, body->str);
    }
  else if (document != NULL)
    dg_document_say (document, heading);
}

static void
on_written (G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) notes = dg_export_job_finish (result, &error);
  tell_outcome (data, notes, error);
  release_export (data);
}

static void
on_chosen (G_GNUC_UNUSED GtkWidget *owner, const char *const *paths, gpointer data)
{
  Export *export = g_rc_box_acquire (data);
  g_autofree char *name = g_filename_display_basename (paths[0]);
  export->name = dg_plain_text (name, MOST_NAME_CHARS);
  if (g_set_object (&export->application, g_application_get_default ()))
    g_application_hold (export->application);
  dg_export_job_start (export->diff, export->format, paths[0], NULL, on_written, export);
}

/* "before" for "before.callgrind.gz", but "1234" for "callgrind.out.1234". */
static char *
dup_stem (const DgProfile *profile)
{
  const char *out = strstr (profile->title, "grind.out.");
  const char *start = out != NULL ? out + strlen ("grind.out.") : profile->title;
  g_autofree char *stem = g_strndup (start, strcspn (start, " "));
  for (char *dot = strchr (stem, '.'); dot != NULL; dot = strchr (dot + 1, '.'))
    if (dot > stem && g_ascii_isalpha (dot[1]))
      *dot = '\0';
  return g_strdelimit (dg_plain_text (stem, MOST_NAME_CHARS), "/\\", '_');
}

static char *
suggest_name (const DgComparison *comparison, DgFormat format)
{
  g_autofree char *before = dup_stem (dg_comparison_get_profile (comparison, DG_BEFORE));
  g_autofree char *after = dup_stem (dg_comparison_get_profile (comparison, DG_AFTER));
  return g_strconcat (before, comparison->single ? "-report" : "-vs-",
                      comparison->single ? "" : after, dg_format_get_suffix (format), NULL);
}

void
dg_export_document (GtkWindow *parent, DgDocument *document, DgFormat format)
{
  const DgDiff *diff = dg_document_get_diff (document);
  g_return_if_fail (dg_export_is_possible (diff, format));

  Export *export = g_rc_box_new0 (Export);
  export->diff = dg_diff_ref (diff);
  export->format = format;
  g_weak_ref_init (&export->window, parent);
  g_weak_ref_init (&export->document, document);

  const DgProfile *after = dg_comparison_get_profile (diff->comparison, DG_AFTER);
  g_autofree char *folder = after->n_files > 0 && after->files[0].regular
                                ? g_path_get_dirname (after->files[0].path)
                                : NULL;
  g_autofree char *name = suggest_name (diff->comparison, format);
  g_autofree char *pattern = g_strconcat ("*", dg_format_get_suffix (format), NULL);
  const DgChooser chooser = {
    .mode = DG_CHOOSE_SAVE,
    .title = _ ("Export"),
    .folder = folder,
    .name = name,
    .filter_name = _ (filter_names[format]),
    .filter_pattern = pattern,
  };
  dg_choose (GTK_WIDGET (parent), &chooser, on_chosen, export, release_export);
}
