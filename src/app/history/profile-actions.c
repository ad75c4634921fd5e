#include "app/history/profile-actions.h"

#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/compat/message.h"
#include "app/parts/parts-dialog.h"
#include "app/widgets/wiring.h"

#define ACTIONS_KEY "dg-profile-actions"

/* Belongs to its overlay. */
typedef struct
{
  AdwToastOverlay *overlay;
  DgTimeline *timeline;
  GSimpleActionGroup *group;
  /* The entries that Undo can bring back. */
  DgHistoryState *removed;
} Actions;

static DgTimeline *
get_timeline (GtkWidget *overlay)
{
  const Actions *actions = g_object_get_data (G_OBJECT (overlay), ACTIONS_KEY);
  return actions->timeline;
}

/* The selected entry's index in the state, which is ahead of the result while a job runs. */
static guint32
find_selected (DgTimeline *timeline)
{
  const DgHistoryState *state = timeline->state;
  const guint32 shown = timeline->entry;
  if (shown == DG_NO_ID)
    return DG_NO_ID;
  const DgInput *input = dg_history_state_get_input (timeline->result->state, shown);
  if (shown < state->entries->len &&
      dg_input_equal (dg_history_state_get_input (state, shown), input))
    return shown;
  return dg_history_state_find (state, input);
}

/* NULL for none. The actions that need one are then disabled. */
static const DgHistoryEntry *
get_selected (DgTimeline *timeline)
{
  const guint32 index = find_selected (timeline);
  return index != DG_NO_ID ? dg_history_state_get_entry (timeline->state, index) : NULL;
}

void
dg_timeline_move_entry (DgTimeline *timeline, guint32 to)
{
  const guint32 from = find_selected (timeline);
  if (from == DG_NO_ID || to == from || to >= timeline->state->entries->len)
    return;
  dg_history_state_move (timeline->state, from, to);
  dg_timeline_submit (timeline);
}

static void
on_paths_chosen (GtkWidget *overlay, const char *const *paths, gpointer data G_GNUC_UNUSED)
{
  dg_timeline_add_paths (get_timeline (overlay), paths);
}

static void
add (Actions *actions)
{
  const DgHistoryEntry *entry = get_selected (actions->timeline);
  g_autofree char *folder = entry != NULL ? g_path_get_dirname (entry->input.paths[0]) : NULL;
  const DgChooser chooser = { .mode = DG_CHOOSE_FILES,
                              .title = _ ("Add Profiles"),
                              .folder = folder };
  dg_choose (GTK_WIDGET (actions->overlay), &chooser, on_paths_chosen, NULL, NULL);
}

static void
on_folder_chosen (GtkWidget *overlay, const char *const *paths, gpointer data G_GNUC_UNUSED)
{
  DgHistoryState *state = get_timeline (overlay)->state;
  g_free (state->folder);
  state->folder = g_strdup (paths[0]);
  state->paused = FALSE;
  dg_timeline_submit (get_timeline (overlay));
}

static void
toggle_watching (Actions *actions)
{
  DgHistoryState *state = actions->timeline->state;
  if (state->folder == NULL)
    {
      const DgChooser chooser = { .mode = DG_CHOOSE_FOLDER, .title = _ ("Watch a Folder") };
      dg_choose (GTK_WIDGET (actions->overlay), &chooser, on_folder_chosen, NULL, NULL);
      return;
    }
  state->paused = !state->paused;
  dg_timeline_submit (actions->timeline);
}

static void
on_label_given (GtkWidget *overlay, GtkWidget *field, gpointer input)
{
  DgHistoryState *state = get_timeline (overlay)->state;
  const guint32 index = dg_history_state_find (state, input);
  if (index == DG_NO_ID)
    return;
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (field))));
  DgHistoryEntry *entry = dg_history_state_get_entry (state, index);
  g_free (entry->label);
  entry->label = text[0] != '\0' ? g_steal_pointer (&text) : NULL;
  dg_timeline_submit (get_timeline (overlay));
}

static void
label (Actions *actions)
{
  const DgHistoryEntry *entry = get_selected (actions->timeline);
  GtkWidget *field =
      g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "text",
                    actions->timeline->result->labels[actions->timeline->entry], NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (field), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Label"), -1);
  const DgQuestion question = {
    .heading = _ ("Label Profile"),
    .body = _ ("The file keeps its name, and an empty label goes back to it."),
    .accept = _ ("_Apply"),
    .extra = field,
  };
  dg_ask (GTK_WIDGET (actions->overlay), &question, on_label_given, dg_input_dup (&entry->input),
          (GDestroyNotify) dg_input_free);
}

static void
on_parts_chosen (GtkWidget *overlay, const DgInput *shown, const DgInput *chosen)
{
  DgHistoryState *state = get_timeline (overlay)->state;
  const guint32 index = dg_history_state_find (state, shown);
  if (index == DG_NO_ID)
    return;
  if (dg_input_equal (&state->baseline, shown))
    dg_input_set (&state->baseline, chosen);
  dg_input_set (&dg_history_state_get_entry (state, index)->input, chosen);
  dg_timeline_submit (get_timeline (overlay));
}

static void
choose_parts (Actions *actions)
{
  const DgHistoryEntry *entry = get_selected (actions->timeline);
  const DgHistoryResult *result = actions->timeline->result;
  const guint32 shown = actions->timeline->entry;
  const DgComparison *alone = result->members[shown].alone;
  const DgEditedSide point = { result->labels[shown], &entry->input,
                               alone != NULL ? dg_comparison_get_profile (alone, DG_BEFORE) : NULL,
                               result->history != NULL ? result->history->event->name : NULL };
  dg_parts_dialog_present (GTK_WIDGET (actions->overlay), &point, 1, on_parts_chosen);
}

static void
toggle_pin (Actions *actions)
{
  const DgHistoryEntry *entry = get_selected (actions->timeline);
  DgHistoryState *state = actions->timeline->state;
  state->against_baseline = !dg_input_equal (&state->baseline, &entry->input);
  dg_input_set (&state->baseline, state->against_baseline ? &entry->input : &(DgInput){ 0 });
  dg_timeline_restyle (actions->timeline);
}

static void
choose_reference (Actions *actions, GVariant *choice)
{
  DgHistoryState *state = actions->timeline->state;
  state->against_baseline = g_str_equal (g_variant_get_string (choice, NULL), "baseline");
  dg_timeline_restyle (actions->timeline);
  if (actions->timeline->entry != DG_NO_ID)
    dg_timeline_select_entry (actions->timeline, actions->timeline->entry);
}

static void
move_up (Actions *actions)
{
  dg_timeline_move_entry (actions->timeline, find_selected (actions->timeline) - 1);
}

static void
move_down (Actions *actions)
{
  dg_timeline_move_entry (actions->timeline, find_selected (actions->timeline) + 1);
}

static void
sort (Actions *actions, GVariant *key)
{
  const DgHistoryResult *result = actions->timeline->result;
  DgHistoryState *state = actions->timeline->state;
  g_autofree gint64 *times = g_new (gint64, state->entries->len);
  for (guint32 i = 0; i < state->entries->len; i++)
    {
      const guint32 shown =
          dg_history_state_find (result->state, dg_history_state_get_input (state, i));
      const DgComparison *alone = shown != DG_NO_ID ? result->members[shown].alone : NULL;
      const DgProfile *profile =
          alone != NULL ? dg_comparison_get_profile (alone, DG_BEFORE) : NULL;
      times[i] = profile != NULL && profile->n_files > 0
                     ? profile->files[profile->n_files - 1].modified_usec
                     : G_MAXINT64;
    }
  dg_history_state_sort (state,
                         g_str_equal (g_variant_get_string (key, NULL), "date") ? times : NULL);
  dg_timeline_submit (actions->timeline);
}

/* An entry's index among the removed and its old one, and whether it was pinned and compared
 * against. */
#define REMOVED_TYPE "(uubb)"

static void
remove_entry (Actions *actions)
{
  const DgHistoryEntry *entry = get_selected (actions->timeline);
  DgHistoryState *state = actions->timeline->state;
  const guint32 index = find_selected (actions->timeline);
  g_autofree char *title =
      g_markup_printf_escaped (_ ("Removed “%s” from the history"),
                               actions->timeline->result->labels[actions->timeline->entry]);
  AdwToast *toast = adw_toast_new (title);
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_action_name (toast, "profiles.restore");
  adw_toast_set_action_target (toast, REMOVED_TYPE, actions->removed->entries->len, index,
                               dg_input_equal (&state->baseline, &entry->input),
                               state->against_baseline);
  dg_history_state_append (actions->removed, &entry->input, entry->label);
  adw_toast_overlay_add_toast (actions->overlay, toast);

  dg_history_state_remove (state, index);
  dg_timeline_submit (actions->timeline);
}

static void
restore (Actions *actions, GVariant *removed)
{
  DgHistoryState *state = actions->timeline->state;
  guint32 index = 0;
  guint32 kept = 0;
  gboolean was_pinned = FALSE;
  gboolean against_baseline = FALSE;
  g_variant_get (removed, REMOVED_TYPE, &kept, &index, &was_pinned, &against_baseline);
  const DgHistoryEntry *entry = dg_history_state_get_entry (actions->removed, kept);
  const guint32 last = state->entries->len;
  dg_history_state_append (state, &entry->input, entry->label);
  dg_history_state_move (state, last, MIN (index, last));
  if (was_pinned && dg_input_is_empty (&state->baseline))
    {
      dg_input_set (&state->baseline, &entry->input);
      state->against_baseline = against_baseline;
    }
  dg_timeline_submit (actions->timeline);
}

static void
update_all (GtkWidget *overlay)
{
  Actions *actions = g_object_get_data (G_OBJECT (overlay), ACTIONS_KEY);
  const DgHistoryState *state = actions->timeline->state;
  const DgHistoryEntry *entry = get_selected (actions->timeline);
  const guint32 index = find_selected (actions->timeline);
  GSimpleActionGroup *group = actions->group;
  static const char *const on_entry[] = { "label", "parts", "remove", "sort", "pin" };
  for (gsize i = 0; i < G_N_ELEMENTS (on_entry); i++)
    dg_enable_action (group, on_entry[i], entry != NULL);
  dg_enable_action (group, "move-up", entry != NULL && index > 0);
  dg_enable_action (group, "move-down", entry != NULL && index + 1 < state->entries->len);
  dg_enable_action (group, "against", !dg_input_is_empty (&state->baseline));
  dg_set_action_state (
      group, "pin",
      g_variant_new_boolean (entry != NULL && dg_input_equal (&entry->input, &state->baseline)));
  dg_set_action_state (group, "against",
                       g_variant_new_string (state->against_baseline ? "baseline" : "previous"));
  dg_set_action_state (group, "watch",
                       g_variant_new_boolean (dg_history_state_is_watching (state)));
}

static void
install (Actions *actions, const char *name, const char *parameter, GVariant *state,
         GCallback callback)
{
  const GVariantType *type = parameter != NULL ? G_VARIANT_TYPE (parameter) : NULL;
  g_autoptr (GSimpleAction) action = state != NULL
                                         ? g_simple_action_new_stateful (name, type, state)
                                         : g_simple_action_new (name, type);
  g_signal_connect_swapped (action, "activate", callback, actions);
  g_action_map_add_action (G_ACTION_MAP (actions->group), G_ACTION (action));
}

static void
free_actions (gpointer data)
{
  Actions *actions = data;
  g_object_unref (actions->timeline);
  g_object_unref (actions->group);
  dg_history_state_free (actions->removed);
  g_free (actions);
}

void
dg_profile_actions_install (AdwToastOverlay *overlay, DgTimeline *timeline)
{
  Actions *actions = g_new (Actions, 1);
  *actions = (Actions){ overlay, g_object_ref (timeline), g_simple_action_group_new (),
                        dg_history_state_new () };
  g_object_set_data_full (G_OBJECT (overlay), ACTIONS_KEY, actions, free_actions);
  install (actions, "add", NULL, NULL, G_CALLBACK (add));
  install (actions, "label", NULL, NULL, G_CALLBACK (label));
  install (actions, "parts", NULL, NULL, G_CALLBACK (choose_parts));
  install (actions, "remove", NULL, NULL, G_CALLBACK (remove_entry));
  install (actions, "restore", REMOVED_TYPE, NULL, G_CALLBACK (restore));
  install (actions, "move-up", NULL, NULL, G_CALLBACK (move_up));
  install (actions, "move-down", NULL, NULL, G_CALLBACK (move_down));
  install (actions, "sort", "s", NULL, G_CALLBACK (sort));
  install (actions, "pin", NULL, g_variant_new_boolean (FALSE), G_CALLBACK (toggle_pin));
  install (actions, "against", "s", g_variant_new_string ("previous"),
           G_CALLBACK (choose_reference));
  install (actions, "watch", NULL, g_variant_new_boolean (FALSE), G_CALLBACK (toggle_watching));
  gtk_widget_insert_action_group (GTK_WIDGET (overlay), "profiles",
                                  G_ACTION_GROUP (actions->group));

  g_signal_connect_object (timeline, "selected", G_CALLBACK (update_all), overlay,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (timeline, "changed", G_CALLBACK (update_all), overlay,
                           G_CONNECT_SWAPPED);
  update_all (GTK_WIDGET (overlay));
}
