/* The system that programs run on. In a Flatpak that is not the one Deltagrind sees, and these
 * functions block while they ask it. */
#pragma once

#include <glib.h>

/* Its environment, which is never freed. In a Flatpak it is that of the desktop session. */
const char *const *dg_host_get_environment (void);
/* NULL if it is not set. */
const char *dg_host_getenv (const char *name);
/* The path of the program @name, or NULL. Sets @modified_usec, which may be NULL, if it is found.
 */
char *dg_host_find_program (const char *name, gint64 *modified_usec);
