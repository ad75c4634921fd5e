/* Exports a tab's diff: asks where to, writes in a worker, and tells the user how it went. */
#pragma once

#include <gtk/gtk.h>

#include "analysis/diff.h"
#include "app/compat/file-chooser.h"
#include "report/format.h"

/* Whether @diff, which may be NULL, can be written as @format. Text and pictures cannot. */
gboolean dg_export_is_possible (const DgDiff *diff, DgFormat format);
/* @owner is as for dg_export_task_new(). */
void dg_export_diff (GtkWidget *owner, const DgDiff *diff, DgFormat format);
/* Asks where to save a file of @format, as dg_choose() does. */
void dg_export_choose_path (GtkWidget *owner, DgFormat format, const char *folder, const char *name,
                            DgChosenFunc on_path, gpointer data, GDestroyNotify free_data);
