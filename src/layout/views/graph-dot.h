/* Lays graphs out with Graphviz's dot, in a child process. dot gets numbers and sizes only, never
 * text from a profile. */
#pragma once

#include <gio/gio.h>

#include "layout/views/graph.h"

/* Places the DgGraphs of @graphs, whose nodes and labels have their sizes. Should dot fail part of
 * the way, the graphs that it did not finish are removed; it is an error only if none is left.
 * A missing or failing dot is DG_ERROR_TOOL. */
gboolean dg_dot_lay_out (GPtrArray *graphs, GCancellable *cancellable, GError **error);
