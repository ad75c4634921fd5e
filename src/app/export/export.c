#include "app/export/export.h"

#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/export/export-task.h"
#include "jobs/export/export-job.h"
#include "jobs/job.h"
#include "model/plain-text.h"

#define MOST_NAME_CHARS 60

typedef struct
{
  DgDiff *diff;
  DgFormat format;
} Export;

static const char *const filter_names[DG_N_FORMATS] = {
  [DG_FORMAT_JSON] = N_ ("JSON Files"),
  [DG_FORMAT_CSV] = N_ ("CSV Files"),
  [DG_FORMAT_MARKDOWN] = N_ ("Markdown Files"),
  [DG_FORMAT_CALLGRIND] = N_ ("Callgrind Files"),
  [DG_FORMAT_CACHEGRIND] = N_ ("Cachegrind Files"),
  [DG_FORMAT_FOLDED] = N_ ("Folded Stacks"),
  [DG_FORMAT_PPROF] = N_ ("pprof Profiles"),
};

gboolean
dg_export_is_possible (const DgDiff *diff, DgFormat format)
{
  return diff != NULL && dg_export_job_supports (diff, format);
}

static void
free_export (gpointer data)
{
  Export *export = data;
  dg_job_release (export->diff, (GDestroyNotify) dg_diff_unref);
  g_free (export);
}

static void
on_chosen (GtkWidget *owner, const char *const *paths, gpointer data)
{
  const Export *export = data;
  DgExportTask *task = dg_export_task_new (owner, paths[0]);
  dg_export_job_start (export->diff, export->format, paths[0],
                       dg_export_task_get_cancellable (task), dg_export_task_on_written, task);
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
dg_export_choose_path (GtkWidget *owner, DgFormat format, const char *folder, const char *name,
                       DgChosenFunc on_path, gpointer data, GDestroyNotify free_data)
{
  g_autofree char *pattern = g_strconcat ("*", dg_format_get_suffix (format), NULL);
  const DgChooser chooser = {
    .mode = DG_CHOOSE_SAVE,
    .title = _ ("Export"),
    .folder = folder,
    .name = name,
    .filter_name = _ (filter_names[format]),
    .filter_pattern = pattern,
  };
  dg_choose (owner, &chooser, on_path, data, free_data);
}

void
dg_export_diff (GtkWidget *owner, const DgDiff *diff, DgFormat format)
{
  g_return_if_fail (dg_export_is_possible (diff, format));
  Export *export = g_new (Export, 1);
  *export = (Export){ dg_diff_ref (diff), format };

  const DgProfile *after = dg_comparison_get_profile (diff->comparison, DG_AFTER);
  g_autofree char *folder = after->n_files > 0 && after->files[0].regular
                                ? g_path_get_dirname (after->files[0].path)
                                : NULL;
  g_autofree char *name = suggest_name (diff->comparison, format);
  dg_export_choose_path (owner, format, folder, name, on_chosen, export, free_export);
}
