/* Two halves of one step, on two cores. Neither may write what the other reads. */
#pragma once

#include <glib.h>

#include "model/side.h"

typedef void (*DgHalfFunc) (gpointer data);
typedef void (*DgSideFunc) (DgSide side, gpointer data);

/* Both wait for the end. A thread is only started for enough @n_items to pay for it. */
void dg_run_together (DgHalfFunc first, DgHalfFunc second, gpointer data, gsize n_items);
void dg_for_both_sides (DgSideFunc func, gpointer data, gsize n_items);
