/* What has to stay in sight with the numbers: damage, normalising, matching that is off. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

GtkWidget *dg_notices_new (DgDocument *document);
