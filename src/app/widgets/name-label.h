/* Names of functions, which give up their outer scopes before they are cut, as in the pictures. */
#pragma once

#include <gtk/gtk.h>

/* The end of @name, without the scopes that keep it from fitting @room. It measures with @text. */
const char *dg_name_fit (PangoLayout *text, const char *name, int room);

#define DG_TYPE_NAME_LABEL (dg_name_label_get_type ())
G_DECLARE_FINAL_TYPE (DgNameLabel, dg_name_label, DG, NAME_LABEL, GtkWidget)

void dg_name_label_set_name (DgNameLabel *self, const char *name);
