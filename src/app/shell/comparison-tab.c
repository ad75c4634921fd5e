#include "app/shell/comparison-tab.h"

#include <glib/gi18n.h>

#include "app/canvas/canvas-pane.h"
#include "app/comparison/function-table.h"
#include "app/compat/message.h"
#include "app/page/comparison-page.h"
#include "app/parts/parts-dialog.h"
#include "app/shell/reload-bar.h"
#include "app/shell/start-page.h"
#include "state/output-file.h"

struct _DgComparisonTab
{
  DgTab parent_instance;
  DgDocument *document;
  DgReloadBar *reload_bar;
  GtkStack *stack;
  /* Each is made when it is first needed. */
  DgStartPage *start_page;
  DgComparisonPage *page;
  DgViewArea *views;
  /* Why there is nothing to show, or NULL. */
  GError *failure;
};

G_DEFINE_FINAL_TYPE (DgComparisonTab, dg_comparison_tab, DG_TYPE_TAB)

static gboolean
is_blank (DgComparisonTab *self)
{
  const DgInput *inputs = dg_document_get_request (self->document)->inputs;
  return dg_input_is_empty (&inputs[DG_BEFORE]) && dg_input_is_empty (&inputs[DG_AFTER]);
}

static void
show_start_page (DgComparisonTab *self)
{
  if (self->start_page == NULL)
    {
      self->start_page = g_object_new (DG_TYPE_START_PAGE, NULL);
      gtk_stack_add_child (self->stack, GTK_WIDGET (self->start_page));
    }
  if (!is_blank (self))
    dg_start_page_show_problem (self->start_page, dg_document_get_request (self->document),
                                self->failure);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->start_page));
}

static void
show_comparison_page (DgComparisonTab *self)
{
  if (self->page == NULL)
    {
      self->page = DG_COMPARISON_PAGE (dg_comparison_page_new (self->document));
      gtk_stack_add_child (self->stack, GTK_WIDGET (self->page));
      self->views = dg_comparison_page_get_views (self->page);
      g_signal_connect_object (self->views, "changed", G_CALLBACK (dg_tab_changed), self,
                               G_CONNECT_SWAPPED);
    }
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->page));
  if (self->start_page != NULL)
    gtk_stack_remove (self->stack, GTK_WIDGET (g_steal_pointer (&self->start_page)));
  g_clear_error (&self->failure);
}

static void
on_loading (DgComparisonTab *self)
{
  if (dg_document_get_loading (self->document))
    show_comparison_page (self);
  dg_tab_changed (DG_TAB (self));
}

static void
on_failed (DgComparisonTab *self, const GError *error)
{
  /* A closed tab lives on until its animation ends. */
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  if (dg_document_get_diff (self->document) != NULL)
    {
      dg_show_error (GTK_WIDGET (self), _ ("Could Not Compare"), error);
      return;
    }
  self->failure = g_error_copy (error);
  show_start_page (self);
  dg_tab_changed (DG_TAB (self));
}

static void
on_cancelled (DgComparisonTab *self)
{
  if (dg_document_get_diff (self->document) == NULL)
    show_start_page (self);
}

static guint
list_actions (DgComparisonTab *self)
{
  DgDocument *document = self->document;
  guint actions = is_blank (self) ? 0 : DG_TAB_RELOAD | DG_TAB_SWAP;
  actions |=
      dg_document_get_diff (document) != NULL
          ? DG_TAB_SEARCH | DG_TAB_PARTS | DG_TAB_VIEW | DG_TAB_EXPORT_PICTURE | DG_TAB_COPY_PICTURE
          : 0;
  actions |= dg_document_get_can_go_back (document) ? DG_TAB_BACK : 0;
  actions |= dg_document_get_can_go_forward (document) ? DG_TAB_FORWARD : 0;
  return actions;
}

static DgTabStatus
get_status (DgTab *tab)
{
  DgComparisonTab *self = DG_COMPARISON_TAB (tab);
  return (DgTabStatus){
    .title = dg_document_get_title (self->document),
    .blank = is_blank (self),
    .loading = dg_document_get_loading (self->document),
    .ready = dg_document_get_diff (self->document) != NULL,
    .failed = self->failure != NULL,
    .outdated = gtk_widget_get_visible (GTK_WIDGET (self->reload_bar)),
    .actions = list_actions (self),
  };
}

static DgTabState *
dup_state (DgTab *tab)
{
  DgComparisonTab *self = DG_COMPARISON_TAB (tab);
  DgTabState *state =
      dg_tab_state_new_comparison (dg_request_copy (dg_document_get_request (self->document)));
  const char *search = dg_document_get_search (self->document);
  state->function = dg_document_dup_selection_name (self->document);
  state->search = *search != '\0' ? g_strdup (search) : NULL;
  if (self->views != NULL)
    {
      state->view = g_strdup (dg_view_area_get_view (self->views, FALSE));
      state->second_view = g_strdup (dg_view_area_get_view (self->views, TRUE));
    }
  dg_source_locations_copy (&state->sources, dg_document_get_sources (self->document, NULL));
  return state;
}

/* The dumps and threads that came with the files that it asks for. */
static void
protect_files (DgComparisonTab *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (DgSide side = DG_BEFORE; diff != NULL && side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = dg_comparison_get_profile (diff->comparison, side);
      for (guint32 i = 0; i < profile->n_files; i++)
        g_ptr_array_add (paths, profile->files[i].path);
    }
  dg_output_protect (self, (char **) paths->pdata);
}

/* Takes @document. */
static DgComparisonTab *
new_for_document (DgDocument *document)
{
  DgComparisonTab *self = g_object_new (DG_TYPE_COMPARISON_TAB, NULL);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  self->document = document;
  self->reload_bar = DG_RELOAD_BAR (dg_reload_bar_new (document));
  self->stack = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, NULL);
  gtk_box_append (box, GTK_WIDGET (self->reload_bar));
  gtk_box_append (box, GTK_WIDGET (self->stack));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));

  g_signal_connect_swapped (document, "notify::title", G_CALLBACK (dg_tab_changed), self);
  g_signal_connect_swapped (document, "notify::selection", G_CALLBACK (dg_tab_changed), self);
  g_signal_connect_swapped (document, "notify::diff", G_CALLBACK (dg_tab_loaded), self);
  g_signal_connect_swapped (document, "notify::title", G_CALLBACK (protect_files), self);
  g_signal_connect_swapped (document, "notify::loading", G_CALLBACK (on_loading), self);
  g_signal_connect_swapped (document, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect_swapped (document, "cancelled", G_CALLBACK (on_cancelled), self);
  g_signal_connect_swapped (document, "message", G_CALLBACK (dg_tab_say), self);
  g_signal_connect_object (self->reload_bar, "notify::visible", G_CALLBACK (dg_tab_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static DgTab *
duplicate (DgTab *tab)
{
  DgComparisonTab *self = DG_COMPARISON_TAB (tab);
  DgComparisonTab *copy = new_for_document (dg_document_duplicate (self->document));
  protect_files (copy);
  show_comparison_page (copy);
  for (int second = FALSE; second <= TRUE; second++)
    dg_view_area_set_view (copy->views, second, dg_view_area_get_view (self->views, second));
  return DG_TAB (copy);
}

static void
on_parts_chosen (GtkWidget *tab, const DgInput *shown G_GNUC_UNUSED, const DgInput *chosen)
{
  DgDocument *document = DG_COMPARISON_TAB (tab)->document;
  g_autoptr (DgRequest) request = dg_document_edit_request (document);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    dg_input_set (&request->inputs[side], &chosen[side]);
  dg_document_submit (document, request);
}

static void
choose_parts (DgTab *tab)
{
  DgDocument *document = DG_COMPARISON_TAB (tab)->document;
  const DgDiff *diff = dg_document_get_diff (document);
  DgEditedSide sides[DG_N_SIDES];
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    sides[side] =
        (DgEditedSide){ dg_side_get_title (side), &dg_document_get_request (document)->inputs[side],
                        dg_comparison_get_profile (diff->comparison, side),
                        diff->deltas->sides[side].event->name };
  dg_parts_dialog_present (GTK_WIDGET (tab), sides, DG_N_SIDES, on_parts_chosen);
}

static void
export_picture (GtkWidget *pane, gboolean copies)
{
  if (DG_IS_CANVAS_PANE (pane))
    (copies ? dg_canvas_pane_copy : dg_canvas_pane_export) (DG_CANVAS_PANE (pane));
  else
    gtk_widget_activate_action (pane, "source.export-picture", NULL);
}

static void
activate (DgTab *tab, DgTabAction action, GVariant *target)
{
  DgComparisonTab *self = DG_COMPARISON_TAB (tab);
  if (action == DG_TAB_RELOAD)
    dg_reload_bar_reload (self->reload_bar);
  else if (action == DG_TAB_SEARCH)
    dg_function_table_start_search (
        DG_FUNCTION_TABLE (dg_view_area_reveal (self->views, "functions")));
  else if (action == DG_TAB_PARTS)
    choose_parts (tab);
  else if (action == DG_TAB_SWAP)
    dg_document_swap (self->document);
  else if (action == DG_TAB_VIEW)
    dg_view_area_set_view (self->views, FALSE, g_variant_get_string (target, NULL));
  else if (action == DG_TAB_BACK)
    dg_document_go_back (self->document);
  else if (action == DG_TAB_FORWARD)
    dg_document_go_forward (self->document);
  else
    export_picture (dg_view_area_get_picture (self->views, action == DG_TAB_EXPORT_PICTURE),
                    action == DG_TAB_COPY_PICTURE);
}

void
dg_comparison_tab_set_side (DgComparisonTab *self, DgSide side, const char *const *paths)
{
  g_autoptr (DgRequest) request = dg_document_edit_request (self->document);
  /* A pair of unlike events was chosen for the old files. */
  if (request->measure.after_event != NULL)
    {
      dg_measure_clear (&request->measure);
      request->measure = (DgMeasure){ 0 };
    }
  dg_input_set (&request->inputs[side], &(DgInput){ .paths = (char **) paths });
  dg_document_submit (self->document, request);
}

gboolean
dg_comparison_tab_is_waiting (DgComparisonTab *self, DgSide *side)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  const DgInput *inputs = dg_document_get_request (self->document)->inputs;
  *side = dg_input_is_empty (&inputs[DG_BEFORE]) ? DG_BEFORE : DG_AFTER;
  return diff != NULL && diff->comparison->single;
}

DgDocument *
dg_comparison_tab_get_document (DgComparisonTab *self)
{
  return self->document;
}

DgTab *
dg_comparison_tab_new (const DgTabState *state)
{
  DgComparisonTab *self = new_for_document (dg_document_new ());
  if (state == NULL)
    {
      show_start_page (self);
      return DG_TAB (self);
    }
  dg_document_select_name (self->document, state->function);
  dg_document_set_search (self->document, state->search);
  dg_document_submit (self->document, state->request);
  dg_document_set_sources (self->document, &state->sources);
  dg_view_area_set_view (self->views, FALSE, state->view);
  dg_view_area_set_view (self->views, TRUE, state->second_view);
  return DG_TAB (self);
}

static void
dg_comparison_tab_dispose (GObject *object)
{
  DgComparisonTab *self = DG_COMPARISON_TAB (object);
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  dg_output_protect (self, NULL);
  G_OBJECT_CLASS (dg_comparison_tab_parent_class)->dispose (object);
  g_clear_object (&self->document);
  g_clear_error (&self->failure);
}

static void
dg_comparison_tab_class_init (DgComparisonTabClass *klass)
{
  DgTabClass *tab_class = DG_TAB_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_comparison_tab_dispose;
  tab_class->get_status = get_status;
  tab_class->dup_state = dup_state;
  tab_class->duplicate = duplicate;
  tab_class->activate = activate;
}

static void
dg_comparison_tab_init (DgComparisonTab *self G_GNUC_UNUSED)
{
}
