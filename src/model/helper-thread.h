/* A thread that shares the work of the one that starts it, and its locale. */
#pragma once

#include <glib.h>

typedef struct DgHelper DgHelper;
typedef void (*DgHelperFunc) (gpointer data);

/* NULL where no thread can be had. The work is then the caller's. */
DgHelper *dg_helper_start (DgHelperFunc func, gpointer data);
/* Waits for its end, and frees it. @helper may be NULL. */
void dg_helper_join (DgHelper *helper);
