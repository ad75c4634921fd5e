#include "app/comparison/event-columns.h"

#include "app/settings/settings.h"
#include "app/widgets/wiring.h"
#include "model/plain-text.h"
#include "report/report.h"

#define KEY "column-events"

DgEventNames
dg_event_columns_get (void)
{
  g_auto (GStrv) names = g_settings_get_strv (dg_settings_get (), KEY);
  DgEventNames events = { 0 };
  for (guint i = 0; i < DG_MAX_EVENT_COLUMNS && names[i] != NULL; i++)
    events.names[i] = g_intern_string (names[i]);
  return events;
}

/* With too many, the oldest gives way. */
static void
on_switched (GSimpleAction *action, GVariant *state, gpointer name)
{
  const DgEventNames old = dg_event_columns_get ();
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (const char *const *other = old.names; *other != NULL; other++)
    if (*other != name)
      g_ptr_array_add (names, (gpointer) *other);
  if (g_variant_get_boolean (state))
    g_ptr_array_add (names, name);
  g_simple_action_set_state (action, state);
  g_settings_set_strv (dg_settings_get (), KEY,
                       (const char *const *) names->pdata + (names->len > DG_MAX_EVENT_COLUMNS));
}

GMenuModel *
dg_event_columns_create_menu (GtkWidget *owner, const DgDiff *diff)
{
  const DgEventNames chosen = dg_event_columns_get ();
  GActionMap *actions = dg_widget_add_actions (owner, "event-columns", NULL, 0);
  GMenu *menu = g_menu_new ();
  for (guint32 i = 0; i < diff->comparison->n_events; i++)
    {
      const DgSharedEvent *event = &diff->comparison->events[i];
      if (!dg_shared_event_is_common (event) || event == dg_deltas_get_event (diff->deltas))
        continue;
      g_autofree char *name = g_strdup_printf ("event-columns.%u", i);
      g_autofree char *label = dg_event_describe (event);
      g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
          strchr (name, '.') + 1, NULL,
          g_variant_new_boolean (g_strv_contains (chosen.names, event->name)));
      g_signal_connect (action, "change-state", G_CALLBACK (on_switched),
                        (gpointer) g_intern_string (event->name));
      g_action_map_add_action (actions, G_ACTION (action));
      g_autofree char *plain = dg_plain_text (label, DG_QUOTED_CHARS);
      g_autoptr (GString) escaped = g_string_new (plain);
      g_string_replace (escaped, "_", "__", 0);
      g_menu_append (menu, escaped->str, name);
    }
  return G_MENU_MODEL (menu);
}
