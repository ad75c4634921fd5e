/* The content of a History tab: the profiles, a chart across them and a table of functions. It
 * loads in the background, shows its own errors, and watches its files and folder.
 *
 * Properties, each with a getter: "title" and "loading".
 *
 * Signals:
 *   compare (const DgRequest *, const char *)  open this comparison in a tab, and select the
 *                                              function of that name unless it is NULL
 *   changed ()                                 dg_history_page_get_state() gives something new */
#pragma once

#include <adwaita.h>

#include "state/history-state.h"
#include "state/request.h"

#define DG_TYPE_HISTORY_PAGE (dg_history_page_get_type ())
G_DECLARE_FINAL_TYPE (DgHistoryPage, dg_history_page, DG, HISTORY_PAGE, AdwBin)

/* Copies @state. */
GtkWidget *dg_history_page_new (const DgHistoryState *state);
const DgHistoryState *dg_history_page_get_state (DgHistoryPage *self);
const char *dg_history_page_get_title (DgHistoryPage *self);
gboolean dg_history_page_get_loading (DgHistoryPage *self);

/* Appends the profiles at @paths, less those that it has. A folder stands for its profiles. */
void dg_history_page_add_paths (DgHistoryPage *self, const char *const *paths);
/* Reads the files that have changed again. */
void dg_history_page_reload (DgHistoryPage *self);
void dg_history_page_focus_search (DgHistoryPage *self);
void dg_history_page_set_exact_numbers (DgHistoryPage *self, gboolean exact);
/* Asks for a file and saves the chart in it. */
void dg_history_page_export_picture (DgHistoryPage *self);
