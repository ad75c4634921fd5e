/* Tells when the files of a history, or those in its folder, have changed and settled. */
#pragma once

#include "state/history-state.h"

typedef struct DgSeriesWatch DgSeriesWatch;

DgSeriesWatch *dg_series_watch_new (void (*on_change) (gpointer data), gpointer data);
void dg_series_watch_free (DgSeriesWatch *watch);

/* Watches what @state names from now on, and nothing else. */
void dg_series_watch_follow (DgSeriesWatch *watch, const DgHistoryState *state);
/* The files of the folder that were written to and not yet closed. */
GStrv dg_series_watch_list_busy (const DgSeriesWatch *watch);
