#include "app/widgets/plain-labels.h"

AdwToast *
dg_toast_new (const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  return adw_toast_new (markup);
}

void
dg_menu_append_indexed (GMenu *menu, const char *text, const char *action, guint32 index)
{
  g_autoptr (GString) label = g_string_new (text);
  g_string_replace (label, "_", "__", 0);
  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, action, "u", index);
  g_menu_append_item (menu, item);
}
