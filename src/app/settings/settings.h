/* The user's settings. The keys are described in data/app.deltagrind.Deltagrind.gschema.xml. */
#pragma once

#include <gio/gio.h>

/* Borrowed. Main thread only. */
GSettings *dg_settings_get (void);
