/* The user's settings. The keys are described in data/app.deltagrind.Deltagrind.gschema.xml. */
#pragma once

#include <gio/gio.h>

#include "report/number-text.h"

/* Borrowed. Main thread only. */
GSettings *dg_settings_get (void);
DgTextStyle dg_settings_get_text_style (void);
