/* Edits the rules that rewrite the names of functions and files before they are matched. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_RULES_FORM (dg_rules_form_get_type ())
G_DECLARE_FINAL_TYPE (DgRulesForm, dg_rules_form, DG, RULES_FORM, GtkBox)

void dg_rules_form_present (GtkWidget *owner, DgDocument *document);
