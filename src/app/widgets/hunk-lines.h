/* The few lines of diff behind a finding. */
#pragma once

#include <gtk/gtk.h>

/* Replaces the children of @box with @lines, as a DgFindingText has them. */
void dg_hunk_lines_fill (GtkBox *box, GStrv lines, gboolean wraps);
