/* Names for a tab that need not be open. All are plain text. */
#pragma once

#include "state/workspace/tab-state.h"

char *dg_tab_text_title (const DgTabState *tab);
/* The deepest folder that holds all of its files, or NULL. In the file system's encoding. */
char *dg_tab_find_folder (const DgTabState *tab);
/* With "~" for the home folder. */
char *dg_path_text (const char *path);
