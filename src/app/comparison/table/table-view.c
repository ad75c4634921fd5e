#include "app/comparison/table/table-view-private.h"

#include "jobs/job.h"

/* The natural height stops growing here. */
#define MOST_NATURAL_LINES 40

G_DEFINE_FINAL_TYPE_WITH_CODE (DgTableView, dg_table_view, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
  PROP_MENU_MODEL,
};

static int
get_scroll (DgTableView *self, GtkOrientation orientation)
{
  return (int) gtk_adjustment_get_value (self->adjustments[orientation]);
}

GtkWidget *
dg_table_view_get_cursor_row (DgTableView *self)
{
  for (guint i = 0; i < self->rows->len && self->cursor != DG_NO_ID; i++)
    if (dg_table_row_get_position (self->rows->pdata[i]) == self->cursor)
      return self->rows->pdata[i];
  return NULL;
}

void
dg_table_view_update_rows (DgTableView *self, gboolean renew)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const int row_height = MAX (self->layout.row_height, 1);
  const int top = get_scroll (self, GTK_ORIENTATION_VERTICAL);
  const int room = MAX (gtk_widget_get_height (widget) - self->header_height, 0);
  const guint32 first = top / row_height;
  const guint32 end =
      MIN ((guint32) (top + room + row_height - 1) / row_height, dg_table_view_count_lines (self));
  while (first + self->rows->len < end)
    {
      GtkWidget *row = dg_table_row_new (&self->layout);
      gtk_widget_insert_before (row, widget, self->placeholder);
      g_ptr_array_add (self->rows, row);
    }

  const gboolean has_focus =
      gtk_widget_is_focus (widget) || DG_IS_TABLE_ROW (gtk_widget_get_focus_child (widget));
  /* A row that hides with the focus would hand it to the window. */
  if (has_focus && (self->cursor < first || self->cursor >= end))
    gtk_root_set_focus (gtk_widget_get_root (widget), widget);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const guint32 position = first + i;
      dg_table_row_show (self->rows->pdata[i], position < end ? position : DG_NO_ID,
                         gtk_bitset_contains (self->selection, position), renew);
      if (has_focus && position == self->cursor && position < end)
        gtk_widget_grab_focus (self->rows->pdata[i]);
    }
}

void
dg_table_view_update_layout (DgTableView *self)
{
  DgTableLayout *layout = &self->layout;
  if (layout->table == NULL)
    return;
  DgColumnChoice choice = self->choice;
  /* Only those of the table are measured. */
  choice.events = layout->table->query.events;
  layout->columns = dg_columns_new (choice, layout->table->deltas);
  dg_table_layout_measure (layout, GTK_WIDGET (self));
  dg_table_header_update (DG_TABLE_HEADER (self->header));
  dg_table_layout_spread (layout, gtk_widget_get_width (GTK_WIDGET (self)));
  gtk_widget_set_visible (self->placeholder, layout->table->n_lines == 0);
  dg_table_view_update_rows (self, TRUE);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
dg_table_view_reveal_cursor (DgTableView *self)
{
  self->wants_cursor = TRUE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
configure (DgTableView *self, GtkOrientation orientation, double value, double size, int page)
{
  GtkAdjustment *adjustment = self->adjustments[orientation];
  g_signal_handlers_block_matched (adjustment, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
  gtk_adjustment_configure (adjustment, value, 0, MAX (size, page), self->layout.row_height,
                            page * 0.9, page);
  g_signal_handlers_unblock_matched (adjustment, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
}

/* Scrolls as little as shows the cursor, or puts it in the middle if it is far off. */
static double
choose_top (DgTableView *self, int room)
{
  const double top = get_scroll (self, GTK_ORIENTATION_VERTICAL);
  const int row_height = self->layout.row_height;
  const double y = (double) self->cursor * row_height;
  const double old_room =
      gtk_adjustment_get_page_size (self->adjustments[GTK_ORIENTATION_VERTICAL]);
  /* A cursor that is in sight stays so when the table shrinks. */
  const gboolean keeps_cursor = room < old_room && y >= top && y + row_height <= top + old_room;
  if (!(self->wants_cursor || keeps_cursor) || self->outdated || self->working || room <= 0 ||
      row_height == 0)
    return top;
  self->wants_cursor = FALSE;
  if (self->cursor == DG_NO_ID)
    return top;
  const int lines_above = room / row_height / 2;
  if (y < top - room || y > top + 2 * room)
    return y - lines_above * row_height;
  return MIN (MAX (top, y + row_height - room), y);
}

static void
dg_table_view_size_allocate (GtkWidget *widget, int width, int height, int baseline G_GNUC_UNUSED)
{
  DgTableView *self = DG_TABLE_VIEW (widget);
  const int row_height = self->layout.row_height;
  const int old_width = self->layout.width;
  const gboolean had_bars = self->layout.shows_bars;
  const int old_middle = self->layout.middle;
  gtk_widget_measure (self->header, GTK_ORIENTATION_VERTICAL, -1, &self->header_height, NULL, NULL,
                      NULL);
  dg_table_layout_spread (&self->layout, width);
  const int full_width = MAX (self->layout.width, width);
  const int room = MAX (height - self->header_height, 0);
  configure (self, GTK_ORIENTATION_HORIZONTAL, get_scroll (self, GTK_ORIENTATION_HORIZONTAL),
             full_width, width);
  configure (self, GTK_ORIENTATION_VERTICAL, choose_top (self, room),
             (double) dg_table_view_count_lines (self) * row_height, room);
  dg_table_view_update_rows (self, old_width != self->layout.width ||
                                       old_middle != self->layout.middle ||
                                       had_bars != self->layout.shows_bars);

  const int x = -get_scroll (self, GTK_ORIENTATION_HORIZONTAL);
  int y = self->header_height - get_scroll (self, GTK_ORIENTATION_VERTICAL) % MAX (row_height, 1);
  gtk_widget_size_allocate (self->header, &(GtkAllocation){ x, 0, full_width, self->header_height },
                            -1);
  for (guint i = 0; i < self->rows->len; i++, y += row_height)
    {
      gtk_widget_measure (self->rows->pdata[i], GTK_ORIENTATION_VERTICAL, -1, NULL, NULL, NULL,
                          NULL);
      gtk_widget_size_allocate (self->rows->pdata[i],
                                &(GtkAllocation){ x, y, full_width, row_height }, -1);
    }
  GtkRequisition least;
  gtk_widget_get_preferred_size (self->placeholder, &least, NULL);
  gtk_widget_size_allocate (self->placeholder,
                            &(GtkAllocation){ 0, self->header_height, MAX (width, least.width),
                                              MAX (room, least.height) },
                            -1);
  if (self->menu != NULL)
    gtk_popover_present (GTK_POPOVER (self->menu));
}

static void
dg_table_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size G_GNUC_UNUSED,
                       int *minimum, int *natural, int *minimum_baseline G_GNUC_UNUSED,
                       int *natural_baseline G_GNUC_UNUSED)
{
  DgTableView *self = DG_TABLE_VIEW (widget);
  gtk_widget_measure (self->header, orientation, -1, minimum, natural, NULL, NULL);
  const guint32 n_lines = dg_table_view_count_lines (self);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *natural += (int) CLAMP (n_lines, 1, MOST_NATURAL_LINES) * self->layout.row_height;
}

static void
dg_table_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  DgTableView *self = DG_TABLE_VIEW (widget);
  const int room = MAX (gtk_widget_get_height (widget) - self->header_height, 0);
  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, (float) self->header_height,
                                                         (float) gtk_widget_get_width (widget),
                                                         (float) room));
  for (guint i = 0; i < self->rows->len; i++)
    gtk_widget_snapshot_child (widget, self->rows->pdata[i], snapshot);
  gtk_widget_snapshot_child (widget, self->placeholder, snapshot);
  gtk_snapshot_pop (snapshot);
  gtk_widget_snapshot_child (widget, self->header, snapshot);
}

static void
dg_table_view_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (dg_table_view_parent_class)->system_setting_changed (widget, setting);
  /* The new font is not in force until the next frame. */
  dg_table_view_refresh (DG_TABLE_VIEW (widget));
}

static void
set_adjustment (DgTableView *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  if (self->adjustments[orientation] != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustments[orientation], self);
  g_clear_object (&self->adjustments[orientation]);
  self->adjustments[orientation] =
      g_object_ref_sink (adjustment != NULL ? adjustment : gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (self->adjustments[orientation], "value-changed",
                           G_CALLBACK (gtk_widget_queue_allocate), self, G_CONNECT_SWAPPED);
}

static void
dg_table_view_get_property (GObject *object, guint id, GValue *value,
                            GParamSpec *pspec G_GNUC_UNUSED)
{
  DgTableView *self = DG_TABLE_VIEW (object);
  if (id == PROP_MENU_MODEL)
    g_value_set_object (value, self->menu_model);
  else if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, self->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
dg_table_view_set_property (GObject *object, guint id, const GValue *value,
                            GParamSpec *pspec G_GNUC_UNUSED)
{
  DgTableView *self = DG_TABLE_VIEW (object);
  if (id == PROP_MENU_MODEL)
    g_set_object (&self->menu_model, g_value_get_object (value));
  else if (id <= PROP_VADJUSTMENT)
    set_adjustment (self, id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
dg_table_view_dispose (GObject *object)
{
  DgTableView *self = DG_TABLE_VIEW (object);
  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->start_source, g_source_remove);
  g_ptr_array_set_size (self->rows, 0);
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  g_clear_pointer (&self->placeholder, gtk_widget_unparent);
  g_clear_pointer (&self->header, gtk_widget_unparent);
  G_OBJECT_CLASS (dg_table_view_parent_class)->dispose (object);
}

static void
dg_table_view_finalize (GObject *object)
{
  DgTableView *self = DG_TABLE_VIEW (object);
  dg_job_release (self->layout.table, (GDestroyNotify) dg_table_unref);
  dg_job_release (self->deltas, (GDestroyNotify) dg_deltas_unref);
  dg_table_query_clear (&self->query);
  g_object_unref (self->cancellable);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_VERTICAL]);
  g_clear_object (&self->menu_model);
  g_ptr_array_unref (self->rows);
  gtk_bitset_unref (self->selection);
  G_OBJECT_CLASS (dg_table_view_parent_class)->finalize (object);
}

static void
dg_table_view_class_init (DgTableViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  object_class->get_property = dg_table_view_get_property;
  object_class->set_property = dg_table_view_set_property;
  object_class->dispose = dg_table_view_dispose;
  object_class->finalize = dg_table_view_finalize;
  widget_class->measure = dg_table_view_measure;
  widget_class->size_allocate = dg_table_view_size_allocate;
  widget_class->snapshot = dg_table_view_snapshot;
  widget_class->system_setting_changed = dg_table_view_system_setting_changed;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  g_object_class_install_property (
      object_class, PROP_MENU_MODEL,
      g_param_spec_object ("menu-model", NULL, NULL, G_TYPE_MENU_MODEL,
                           G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  g_signal_new ("shown", DG_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  static const char *const with_number[] = { "row-selected", "row-activated" };
  for (gsize i = 0; i < G_N_ELEMENTS (with_number); i++)
    g_signal_new (with_number[i], DG_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_css_name (widget_class, "costtable");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
  dg_table_view_class_init_input (widget_class);
}

static void
dg_table_view_init (DgTableView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  self->query = (DgTableQuery){
    .row = DG_NO_ID,
    /* By inclusive cost, the start-up frames that only pass a change on would come first. */
    .sort = { DG_QUANTITY_SELF, DG_ASPECT_DELTA, NULL },
    .order = DG_ORDER_MAGNITUDE,
    .weights = DG_EQUAL_WEIGHTS,
  };
  self->choice = DG_DEFAULT_COLUMNS;
  self->cancellable = g_cancellable_new ();
  self->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) gtk_widget_unparent);
  self->selection = gtk_bitset_new_empty ();
  self->selected_row = self->cursor = self->anchor = DG_NO_ID;
  set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);

  self->placeholder =
      g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (self->placeholder, "dim-label");
  gtk_widget_set_parent (self->placeholder, widget);
  /* Last, so that the pointer finds it before a row that has scrolled under it. */
  self->header = dg_table_header_new (&self->layout);
  gtk_widget_set_parent (self->header, widget);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_add_css_class (widget, "view");
  dg_table_view_init_input (self);
}
