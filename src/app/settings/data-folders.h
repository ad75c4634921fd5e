/* Where the program's own files are: in its build folder while it runs from one, and else under
 * the prefix that it was installed to. */
#pragma once

#include <glib.h>

char *dg_find_schema_folder (void);
char *dg_find_example_folder (void);
