/* Turns the signals that would end the program into the cancelling of a blocking job. */
#pragma once

#include <gio/gio.h>

typedef struct DgSignalWatch DgSignalWatch;

DgSignalWatch *dg_signal_watch_new (GCancellable *cancellable);
/* It cancels too. */
void dg_signal_watch_free (DgSignalWatch *watch);
