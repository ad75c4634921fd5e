/* The state of one comparison tab: what was asked for, its result, and the one selection that all
 * panes share. Panes know the document and not each other. Main thread only.
 *
 * Properties, each with a getter: "diff", "loading", "title", "selection" and "search".
 * Row ids belong to the current diff: when it
 * changes, the selection and the path already refer to the new one.
 *
 * Signals:
 *   failed (const GError *)   a request failed; the earlier request and diff stay
 *   cancelled ()              the user stopped a load; the earlier request and diff stay
 *   row-activated (guint)     the user went to a row, so views that have a centre move it there;
 *                             DG_NO_ID when Back returns to where nothing was selected
 *   finding-changed ()        another finding of the same diff is the current one
 *   path-shown ()             a finding was activated: its cause and its path are to be shown
 *   sources-changed ()        the locations of the sources were set
 *   findings-refined ()       the sources were searched, and the diff may have other findings
 *   message (const char *)    plain text for a toast */
#pragma once

#include "jobs/diff-job.h"
#include "jobs/source/edit-job.h"
#include "report/number-text.h"

#define DG_TYPE_DOCUMENT (dg_document_get_type ())
G_DECLARE_FINAL_TYPE (DgDocument, dg_document, DG, DOCUMENT, GObject)

DgDocument *dg_document_new (void);
/* Shares the diff, and starts with the same selection. */
DgDocument *dg_document_duplicate (DgDocument *self);

/* Copies @request and works on it in the background, reusing what it has in common with the
 * current one. It replaces a request that is still running. */
void dg_document_submit (DgDocument *self, const DgRequest *request);
/* Reads the files again, keeping the selection. What came from a pipe stays as it is, and so does
 * the baseline that dg_document_reload_against() kept. */
void dg_document_reload (DgDocument *self);
/* Makes the profile that @side shows now Before, and what its files hold by now After. */
void dg_document_reload_against (DgDocument *self, DgSide side);
void dg_document_swap (DgDocument *self);
void dg_document_cancel (DgDocument *self);

/* That of the current diff, or the first one while it loads. Never NULL. */
const DgRequest *dg_document_get_request (DgDocument *self);
/* A copy of the newest request, running or done, to change and submit. */
DgRequest *dg_document_edit_request (DgDocument *self);
/* Two profiles that share no event, which wait for a request that names one per side. NULL at
 * other times. Cancelling drops them. */
const DgComparison *dg_document_get_unmeasured (DgDocument *self);
/* NULL until the first request is done. Take a reference to hand it to a worker. */
const DgDiff *dg_document_get_diff (DgDocument *self);
/* Those of the diff, or of the same rows in another measure while its findings are still looked
 * for. They change with "loading". */
const DgDeltas *dg_document_get_newest_deltas (DgDocument *self);
gboolean dg_document_get_loading (DgDocument *self);
/* NULL unless it is loading. */
const DgProgress *dg_document_get_progress (DgDocument *self);
/* Plain text on one line. */
const char *dg_document_get_title (DgDocument *self);

/* DG_NO_ID for none. */
DgId dg_document_get_selection (DgDocument *self);
void dg_document_select (DgDocument *self, DgId row);
/* The selection as text that outlives the program, or NULL for none. */
char *dg_document_dup_selection_name (DgDocument *self);
/* Selects what dg_document_dup_selection_name() gave or dg_comparison_find_row() takes, if it is
 * there. Without a diff, that waits for the first one. */
void dg_document_select_name (DgDocument *self, const char *name);
/* Selects @row and emits "row-activated". So do Back and Forward. */
void dg_document_activate (DgDocument *self, DgId row);
void dg_document_go_back (DgDocument *self);
void dg_document_go_forward (DgDocument *self);
gboolean dg_document_get_can_go_back (DgDocument *self);
gboolean dg_document_get_can_go_forward (DgDocument *self);

/* The index of the finding whose function was last selected, or DG_NO_ID if there are none. */
guint32 dg_document_get_finding (DgDocument *self);
/* Activates the finding's row and emits "path-shown". */
void dg_document_show_finding (DgDocument *self, guint32 index);
/* The rows from a root to the current finding; empty while another function is selected. */
DgIdList dg_document_get_path (DgDocument *self);

/* @recall, which may be NULL, says whether what is remembered stands in for an empty location. */
const DgSourceLocations *dg_document_get_sources (DgDocument *self, gboolean *recall);
/* Copies @locations. The document need not have loaded yet. */
void dg_document_set_sources (DgDocument *self, const DgSourceLocations *locations);
/* The same on the user's word: they are also remembered for the profiles, in other documents too.
 */
void dg_document_choose_sources (DgDocument *self, const DgSourceLocations *locations);
/* NULL until the sources of the current diff have been searched. */
const DgEditSearch *dg_document_get_edit_search (DgDocument *self);
void dg_document_open_editor (DgDocument *self, DgSide side, const char *file, guint32 line);

const char *dg_document_get_search (DgDocument *self);
void dg_document_set_search (DgDocument *self, const char *search);

void dg_document_say (DgDocument *self, const char *message);

/* The user's setting, which is the same for every document. */
DgTextStyle dg_document_get_text_style (DgDocument *self);

/* Returns @self, which then lives at least as long as @object. */
DgDocument *dg_document_hold_for (DgDocument *self, gpointer object);
/* For as long as @object lives, @signal calls @callback with it first and the document last. */
static inline void
dg_document_watch (DgDocument *self, const char *signal, GCallback callback, gpointer object)
{
  g_signal_connect_object (self, signal, callback, object, G_CONNECT_SWAPPED);
}

/* The same for all that changes how costs read, but @callback gets only @object. */
void dg_document_follow_numbers (DgDocument *self, GCallback callback, gpointer object);
