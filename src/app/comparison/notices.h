/* What has to stay in sight with the numbers: damage, normalising, matching that is off, noise. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_NOTICES (dg_notices_get_type ())
G_DECLARE_FINAL_TYPE (DgNotices, dg_notices, DG, NOTICES, GtkBox)

GtkWidget *dg_notices_new (DgDocument *document);
