/* Names for a tab that need not be open. All are plain text. */
#pragma once

#include "state/workspace/tab-state.h"

/* A title for each DgTabState of @tabs. Equal ones start with the folder or file that differs. */
GStrv dg_tabs_make_titles (const GPtrArray *tabs);
/* The deepest folder that holds all of its files, or NULL. In the file system's encoding. */
char *dg_tab_find_folder (const DgTabState *tab);
/* With "~" for the home folder. */
char *dg_path_text (const char *path);
