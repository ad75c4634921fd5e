/* The table of all functions, Before beside After, with the bar that searches and arranges it. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_FUNCTION_TABLE (dg_function_table_get_type ())
G_DECLARE_FINAL_TYPE (DgFunctionTable, dg_function_table, DG, FUNCTION_TABLE, GtkBox)

GtkWidget *dg_function_table_new (DgDocument *document);
void dg_function_table_reveal_selection (DgFunctionTable *self);
void dg_function_table_start_search (DgFunctionTable *self);
