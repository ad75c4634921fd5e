/* The pane's controls and their actions, in the group "source". */
#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/compat/shared-menu.h"
#include "app/export/export-task.h"
#include "app/source/source-pane-private.h"
#include "app/widgets/plain-labels.h"
#include "app/widgets/style.h"
#include "app/widgets/wiring.h"
#include "jobs/export/source-export.h"
#include "jobs/source/machine-code.h"
#include "report/delta-text.h"
#include "report/listing-text.h"

#define MAX_FILES_IN_MENU 60

void
dg_source_pane_go_to_stop (DgSourcePane *self, guint stop)
{
  const GArray *stops = self->listing->stops;
  self->stop = stops->len > 0 ? stop % stops->len : 0;
  dg_listing_view_go_to (self->view, stops->len > 0 ? g_array_index (stops, DgId, self->stop) : 0);

  const DgText number = dg_text_count (self->stop + 1);
  const DgText total = dg_text_count (stops->len);
  /* Translators: which change is shown, as in "1 of 7". */
  g_autofree char *text = g_strdup_printf (C_ ("position", "%s of %s"), number.text, total.text);
  gtk_label_set_text (self->stop_label, stops->len > 0 ? text : "");
}

static void
on_next (GSimpleAction *action G_GNUC_UNUSED, GVariant *target G_GNUC_UNUSED, gpointer data)
{
  DgSourcePane *self = data;
  dg_source_pane_go_to_stop (self, self->stop + 1);
}

static void
on_previous (GSimpleAction *action G_GNUC_UNUSED, GVariant *target G_GNUC_UNUSED, gpointer data)
{
  DgSourcePane *self = data;
  dg_source_pane_go_to_stop (self, self->stop + self->listing->stops->len - 1);
}

static void
on_file (GSimpleAction *action G_GNUC_UNUSED, GVariant *state, gpointer data)
{
  dg_source_pane_open_file (data, g_variant_get_uint32 (state));
}

gboolean
dg_source_pane_is_on (DgSourcePane *self, const char *action)
{
  g_autoptr (GVariant) state =
      g_action_get_state (g_action_map_lookup_action (self->actions, action));
  return g_variant_get_boolean (state);
}

static void
on_switch (GSimpleAction *action, GVariant *state, gpointer data)
{
  DgSourcePane *self = data;
  g_simple_action_set_state (action, state);
  dg_listing_view_set_parts (self->view, dg_source_pane_is_on (self, "all-columns"),
                             dg_source_pane_is_on (self, "after-only"));
  if (action == dg_find_action (self->actions, "machine-code"))
    dg_source_pane_open_file (self, DG_FIRST_FILE_FOUND);
  else if (action == dg_find_action (self->actions, "whole-file"))
    dg_source_pane_relist (self);
}

static void
on_open_editor (GSimpleAction *action G_GNUC_UNUSED, GVariant *target G_GNUC_UNUSED, gpointer data)
{
  DgSourcePane *self = data;
  const DgListingRow *row =
      dg_listing_get_row (self->listing, dg_listing_view_get_row (self->view));
  const DgAnnotatedFile *file = dg_annotation_get_file (self->listing->annotation, row->file);
  const DgAnnotatedLine *line = dg_listing_get_line (self->listing, row);
  const DgSide side =
      (line != NULL ? line->sides[DG_AFTER] != NULL : file->sides[DG_AFTER].recorded_path != NULL)
          ? DG_AFTER
          : DG_BEFORE;
  if (file->sides[side].recorded_path != NULL)
    dg_document_open_editor (self->document, side, file->sides[side].recorded_path,
                             line != NULL ? (guint32) line->sides[side]->position : 1);
}

/* A picture's suffix chooses its format. */
static void
on_export_chosen (GtkWidget *owner, const char *const *paths, gpointer format)
{
  DgSourcePane *self = DG_SOURCE_PANE (owner);
  if (self->listing == NULL)
    return;
  const DgSourceExport export = {
    .annotation = self->listing->annotation,
    .options = { .file = self->listing->file,
                 .whole_file = dg_source_pane_is_on (self, "whole-file") &&
                               dg_source_pane_can_show_whole_file (self),
                 .style = dg_document_get_text_style (self->document) },
    .format = GPOINTER_TO_UINT (format) == DG_FORMAT_MARKDOWN
                  ? DG_FORMAT_MARKDOWN
                  : dg_picture_format_for_path (paths[0], DG_FORMAT_PNG),
    .dark = dg_style_get_palette ()->dark,
    .path = paths[0],
  };
  DgExportTask *task = dg_export_task_new (owner, paths[0]);
  dg_source_export_start (&export, dg_export_task_get_cancellable (task), dg_export_task_on_written,
                          task);
}

static void
on_export (GSimpleAction *action, GVariant *target G_GNUC_UNUSED, gpointer data)
{
  const gboolean is_text = g_str_equal (g_action_get_name (G_ACTION (action)), "export-markdown");
  const DgChooser chooser = {
    .mode = DG_CHOOSE_SAVE,
    .title = _ ("Export"),
    .name = is_text ? "source.md" : "source.png",
    .filter_name = is_text ? _ ("Markdown Files") : _ ("PNG Images"),
    .filter_pattern = is_text ? "*.md" : "*.png",
  };
  dg_choose (data, &chooser, on_export_chosen,
             GUINT_TO_POINTER (is_text ? DG_FORMAT_MARKDOWN : DG_FORMAT_PNG), NULL);
}

static void
append_file (GMenu *menu, const DgAnnotation *annotation, guint32 i)
{
  const DgAnnotatedFile *file = dg_annotation_get_file (annotation, i);
  const DgDeltas *deltas = annotation->deltas;
  const DgCost *costs =
      file->costs[dg_comparison_has_inclusive (deltas->comparison) ? DG_INCLUSIVE : DG_SELF];
  const DgText cost =
      deltas->comparison->single || annotation->has_positions_on_one_side
          ? dg_text_side_cost (deltas, MAX (costs[DG_BEFORE], costs[DG_AFTER]), DG_TEXT_COMPACT)
          : dg_text_cost_delta (deltas, dg_cost_delta (costs[DG_BEFORE], costs[DG_AFTER]),
                                DG_TEXT_COMPACT);
  g_autofree char *label =
      g_strdup_printf ("%s  (%s)", dg_annotated_file_get_title (file), cost.text);
  dg_menu_append_indexed (menu, label, "source.file", i);
}

/* Only when the menu opens: making its widgets takes longer than loading a function. */
static void
fill_files_menu (GtkMenuButton *button, gpointer data)
{
  const DgSourcePane *self = data;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) inlined = g_menu_new ();
  const DgAnnotation *annotation = self->result != NULL ? self->result->annotation : NULL;
  for (guint32 i = 0; annotation != NULL && i < MIN (annotation->files->len, MAX_FILES_IN_MENU);
       i++)
    {
      const DgAnnotatedFile *file = dg_annotation_get_file (annotation, i);
      append_file (file->own || file->machine_code ? menu : inlined, annotation, i);
    }
  if (g_menu_model_get_n_items (G_MENU_MODEL (inlined)) > 0)
    g_menu_append_section (menu, _ ("Inlined From"), G_MENU_MODEL (inlined));
  dg_menu_button_renew (button, G_MENU_MODEL (menu));
}

void
dg_source_pane_update_controls (DgSourcePane *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  const gboolean has_stops = self->listing != NULL && self->listing->stops->len > 0;
  dg_enable_action (self->actions, "next", has_stops);
  dg_enable_action (self->actions, "previous", has_stops);
  dg_enable_action (self->actions, "whole-file", dg_source_pane_can_show_whole_file (self));
  dg_enable_action (self->actions, "export-markdown", self->listing != NULL);
  dg_enable_action (self->actions, "export-picture", self->listing != NULL);
  dg_enable_action (self->actions, "open-editor",
                    self->listing != NULL && !dg_listing_get_file (self->listing)->machine_code);
  gtk_label_set_text (self->stop_label, "");
  gtk_widget_set_visible (self->machine_code_button,
                          diff != NULL && dg_comparison_has_instructions (diff->comparison));
  gtk_widget_set_visible (GTK_WIDGET (self->files_button),
                          self->listing != NULL && self->listing->annotation->files->len > 1);
  if (self->listing == NULL)
    return;
  const char *name = dg_annotated_file_get_title (dg_listing_get_file (self->listing));
  gtk_label_set_text (self->file_label, name);
  g_simple_action_set_state (dg_find_action (self->actions, "file"),
                             g_variant_new_uint32 (self->listing->file));
}

void
dg_source_pane_init_actions (DgSourcePane *self)
{
  static const GActionEntry entries[] = {
    { .name = "next", .activate = on_next },
    { .name = "previous", .activate = on_previous },
    { .name = "file", .parameter_type = "u", .state = "uint32 0", .change_state = on_file },
    { .name = "machine-code", .state = "false", .change_state = on_switch },
    { .name = "whole-file", .state = "false", .change_state = on_switch },
    { .name = "all-columns", .state = "false", .change_state = on_switch },
    { .name = "after-only", .state = "false", .change_state = on_switch },
    { .name = "open-editor", .activate = on_open_editor },
    { .name = "export-markdown", .activate = on_export },
    { .name = "export-picture", .activate = on_export },
  };
  self->actions = dg_widget_add_actions (self, "source", entries, G_N_ELEMENTS (entries));
  gtk_widget_insert_action_group (self->controls, "source", G_ACTION_GROUP (self->actions));
  gtk_menu_button_set_create_popup_func (self->files_button, fill_files_menu, self, NULL);
}
