/* Short forms for connecting a widget to its controllers and actions. */
#pragma once

#include <gtk/gtk.h>

/* Gives @controller to @widget, which @callback gets first. Returns @controller. */
static inline gpointer
dg_widget_listen (gpointer widget, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, widget);
  gtk_widget_add_controller (widget, controller);
  return controller;
}

/* @map is a GActionMap that has the action. */
static inline GSimpleAction *
dg_find_action (gpointer map, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (map, name));
}

static inline void
dg_enable_action (gpointer map, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (dg_find_action (map, name), enabled);
}

static inline void
dg_set_action_state (gpointer map, const char *name, GVariant *state)
{
  g_simple_action_set_state (dg_find_action (map, name), state);
}

/* The entries get @widget as their data. Returns the group, which @widget owns. */
static inline GActionMap *
dg_widget_add_actions (gpointer widget, const char *prefix, const GActionEntry *entries,
                       int n_entries)
{
  GActionMap *actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (actions, entries, n_entries, widget);
  gtk_widget_insert_action_group (widget, prefix, G_ACTION_GROUP (actions));
  g_object_set_data_full (widget, prefix, actions, g_object_unref);
  return actions;
}
