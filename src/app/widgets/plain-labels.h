/* Plain text for the places where GTK would read markup or mnemonics into it. */
#pragma once

#include <adwaita.h>

AdwToast *dg_toast_new (const char *text);
/* The item activates @action with @index. */
void dg_menu_append_indexed (GMenu *menu, const char *text, const char *action, guint32 index);
