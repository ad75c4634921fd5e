/* Callgrind's options for collecting only inside a function, which people name by its name alone.
 */
#pragma once

#include <glib.h>

/* They go before any other option that names a function. */
void dg_inside_options_add (GStrvBuilder *options, const char *function);
