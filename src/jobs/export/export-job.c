#include "jobs/export/export-job.h"

#include <glib/gi18n.h>
#include <langinfo.h>
#include <locale.h>

#include "analysis/trees/call-tree.h"
#include "jobs/job.h"
#include "model/errors.h"
#include "report/notes.h"
#include "state/output-file.h"
#include "writers/writer.h"

/* Each line repeats its whole stack, so a file grows with the square of the depth. */
#define MOST_FOLDED_FRAMES 8192U
#define MOST_ESTIMATED_FRAMES 512U

typedef struct
{
  DgDiff *diff;
  DgFormat format;
  char *path;
} Export;

static GArray *
list_stacks (const DgWriting *writing)
{
  const DgDeltas *deltas = writing->diff->deltas;
  const gboolean exact = dg_comparison_has_stacks (deltas->comparison);
  GArray *stacks = dg_stacks_list (deltas);
  if (!exact && deltas->comparison->n_calls > 0)
    dg_warnings_add (writing->notes, "%s",
                     _ ("The stacks are an estimate, because the profiles record only calls"));
  const guint32 depth = exact ? MOST_FOLDED_FRAMES : MOST_ESTIMATED_FRAMES;
  if (dg_stacks_cut (stacks, depth))
    dg_warnings_add (writing->notes,
                     _ ("Stacks end after %u frames; the cost of deeper ones counts for the last"),
                     depth);
  return stacks;
}

static gboolean
write_folded (const DgWriting *writing, GError **error)
{
  g_autoptr (GArray) stacks = list_stacks (writing);
  return dg_folded_write (writing, stacks, error);
}

static gboolean
write_pprof (const DgWriting *writing, GError **error)
{
  g_autoptr (GArray) stacks = list_stacks (writing);
  return dg_pprof_write (writing, stacks, error);
}

static const DgWriteFunc writers[DG_N_FORMATS] = {
  [DG_FORMAT_JSON] = dg_json_write,
  [DG_FORMAT_CSV] = dg_csv_write,
  [DG_FORMAT_MARKDOWN] = dg_markdown_write,
  [DG_FORMAT_CALLGRIND] = dg_callgrind_write,
  [DG_FORMAT_CACHEGRIND] = dg_cachegrind_write,
  [DG_FORMAT_FOLDED] = write_folded,
  [DG_FORMAT_PPROF] = write_pprof,
};

gboolean
dg_export_job_supports (const DgDiff *diff, DgFormat format)
{
  if (format == DG_FORMAT_CALLGRIND || format == DG_FORMAT_CACHEGRIND)
    return !diff->comparison->single;
  return format == DG_FORMAT_FOLDED || format == DG_FORMAT_PPROF
             ? dg_comparison_has_inclusive (diff->comparison)
             : writers[format] != NULL;
}

/* Programs read all but Markdown, so even their sentences get no decimal comma. */
static gboolean
write_with_decimal_point (const DgWriting *writing, DgFormat format, GError **error)
{
  if (format == DG_FORMAT_MARKDOWN || g_str_equal (nl_langinfo (RADIXCHAR), "."))
    return writers[format](writing, error);

  locale_t plain = newlocale (LC_NUMERIC_MASK, "C", duplocale (LC_GLOBAL_LOCALE));
  locale_t earlier = uselocale (plain);
  const gboolean done = writers[format](writing, error);
  uselocale (earlier);
  if (plain != NULL)
    freelocale (plain);
  return done;
}

gboolean
dg_export_job_run (const DgDiff *diff, DgFormat format, const DgReportOptions *options,
                   const char *path, DgWarnings *notes, GCancellable *cancellable, GError **error)
{
  if (!dg_export_job_supports (diff, format))
    return dg_fail (error, DG_ERROR_BAD_OPTION,
                    diff->comparison->single ? _ ("The format %s needs two profiles")
                                             : _ ("The format %s needs calls on both sides"),
                    dg_format_get_id (format));

  g_autoptr (DgOutputFile) file =
      dg_output_file_open_for_comparison (path, diff->comparison, error);
  if (file == NULL)
    return FALSE;
  const DgWriting writing = { diff, options, dg_output_file_get_stream (file), notes, cancellable };
  if (!write_with_decimal_point (&writing, format, error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  /* These have no place to say it themselves. */
  g_autofree char *normalising = dg_deltas_describe_normalising (diff->deltas);
  if (normalising != NULL &&
      (format == DG_FORMAT_CSV || format == DG_FORMAT_FOLDED || format == DG_FORMAT_PPROF))
    dg_warnings_add (notes, "%s", normalising);
  return dg_output_file_commit (file, error);
}

static void
free_export (gpointer data)
{
  Export *export = data;
  dg_diff_unref (export->diff);
  g_free (export->path);
  g_free (export);
}

static gpointer
run_export (gpointer data, GCancellable *cancellable, GError **error)
{
  const Export *export = data;
  g_auto (DgWarnings) notes = { 0 };
  if (!dg_export_job_run (export->diff, export->format, &DG_DEFAULT_REPORT_OPTIONS, export->path,
                          &notes, cancellable, error))
    return NULL;
  return notes.messages != NULL ? g_strdupv (notes.messages) : g_new0 (char *, 1);
}

void
dg_export_job_start (const DgDiff *diff, DgFormat format, const char *path,
                     GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  Export *export = g_new (Export, 1);
  *export = (Export){ dg_diff_ref (diff), format, g_strdup (path) };
  dg_job_start (run_export, export, free_export, (GDestroyNotify) g_strfreev, cancellable, callback,
                user_data);
}
