/* Asks where each side's sources are: in a folder, at a git revision, or both. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_SOURCES_FORM (dg_sources_form_get_type ())
G_DECLARE_FINAL_TYPE (DgSourcesForm, dg_sources_form, DG, SOURCES_FORM, GtkGrid)

GtkWidget *dg_sources_form_new (DgDocument *document);
