/* A list of strings as the user types it into one field. NULL is the empty list. */
#pragma once

#include <glib.h>

/* Strips each item, and leaves out the blank ones. */
GStrv dg_typed_list_split (const char *text, const char *separator);
/* The result is valid UTF-8. */
char *dg_typed_list_join (GStrv items, const char *separator);
