/* Exports a tab's diff: asks where to, writes in a worker, and tells the user how it went. */
#pragma once

#include <gtk/gtk.h>

#include "app/comparison/document.h"
#include "writers/format.h"

/* Whether @diff, which may be NULL, can be written as @format. Text and pictures cannot. */
gboolean dg_export_is_possible (const DgDiff *diff, DgFormat format);
/* Writes the diff that @document shows now, even if the tab changes or closes meanwhile. */
void dg_export_document (GtkWindow *parent, DgDocument *document, DgFormat format);
