/* Tells the main loop when files have changed and settled, also behind symbolic links. */
#pragma once

#include <glib.h>

typedef struct DgFileWatch DgFileWatch;

DgFileWatch *dg_file_watch_new (void (*on_change) (gpointer data), gpointer data);
void dg_file_watch_free (DgFileWatch *watch);

/* Watches @paths, and all that is in @folder, from now on and nothing else. Either may be NULL. */
void dg_file_watch_set (DgFileWatch *watch, char *const *paths, const char *folder);
/* The files that were written to and not yet closed. */
GStrv dg_file_watch_list_busy (const DgFileWatch *watch);
