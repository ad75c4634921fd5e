/* Where the program's own files are: in its build folder while it runs from one, and else under
 * its prefix, which may have been moved since it was installed. */
#pragma once

#include <glib.h>

char *dg_find_schema_folder (void);
char *dg_find_example_folder (void);

/* Points gettext at the catalogues, which are found in the same way. Call it after setlocale(). */
void dg_bind_translations (void);
