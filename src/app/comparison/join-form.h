/* Asks which function of the other side the selected one is. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_JOIN_FORM (dg_join_form_get_type ())
G_DECLARE_FINAL_TYPE (DgJoinForm, dg_join_form, DG, JOIN_FORM, GtkBox)

/* The document must have a selection. */
void dg_join_form_present (GtkWidget *owner, DgDocument *document);
