#include "app/source/listing-view.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "app/compat/deferred-scrolling.h"
#include "app/source/cost-strip.h"
#include "model/plain-text.h"
#include "report/listing-text.h"

/* The share of the width that the costs may take before they give up columns. */
#define COSTS_SHARE 0.3
/* The share of the code's room that a side without text keeps, for its calls. */
#define BARE_SHARE 0.33
#define MAX_REVEAL_FRAMES 120

struct _DgListingView
{
  GtkWidget parent_instance;
  GtkWidget *halves[DG_N_SIDES];
  GtkLabel *headings[DG_N_SIDES];
  DgCodeView *code[DG_N_SIDES];
  DgCostStrip *costs;

  const DgListing *listing;
  gboolean all_columns;
  gboolean after_only;
  /* One side is being brought in step with the other. */
  gboolean following;
  guint reveal_tick;
  guint n_frames;
};

G_DEFINE_FINAL_TYPE (DgListingView, dg_listing_view, GTK_TYPE_WIDGET)

static guint row_activated_signal;

static GtkTextBuffer *
get_buffer (DgListingView *self, DgSide side)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->code[side]));
}

static GtkAdjustment *
get_vertical (DgListingView *self, DgSide side)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->code[side]));
}

static GtkAdjustment *
get_horizontal (DgListingView *self, DgSide side)
{
  return gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->code[side]));
}

/* By row and not by pixel, because a text view only knows the heights of rows that it has met. */
static void
scroll_after (DgListingView *self, DgSide leader)
{
  if (self->following || !gtk_widget_get_visible (self->halves[DG_BEFORE]))
    return;
  const DgSide follower = dg_side_other (leader);
  const double value = gtk_adjustment_get_value (get_vertical (self, leader));
  GtkTextIter iter;
  int leader_top = 0;
  int follower_top = 0;
  gtk_text_view_get_line_at_y (GTK_TEXT_VIEW (self->code[leader]), &iter, (int) value, &leader_top);
  gtk_text_buffer_get_iter_at_line (get_buffer (self, follower), &iter,
                                    gtk_text_iter_get_line (&iter));
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self->code[follower]), &iter, &follower_top, NULL);
  self->following = TRUE;
  gtk_adjustment_set_value (get_vertical (self, follower), value - leader_top + follower_top);
  self->following = FALSE;
}

static gboolean
is_in_use (DgListingView *self, DgSide side)
{
  return (gtk_widget_get_state_flags (self->halves[side]) &
          (GTK_STATE_FLAG_PRELIGHT | GTK_STATE_FLAG_FOCUS_WITHIN)) != 0;
}

static void
on_scrolled (DgListingView *self, GtkAdjustment *adjustment)
{
  const gboolean before_leads =
      adjustment == get_vertical (self, DG_BEFORE) && is_in_use (self, DG_BEFORE);
  scroll_after (self, before_leads ? DG_BEFORE : DG_AFTER);
}

static void
on_height_changed (DgListingView *self)
{
  scroll_after (self, DG_AFTER);
}

static void
on_scrolled_sideways (DgListingView *self, GtkAdjustment *adjustment)
{
  if (self->following)
    return;
  self->following = TRUE;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    gtk_adjustment_set_value (get_horizontal (self, side), gtk_adjustment_get_value (adjustment));
  self->following = FALSE;
}

static void
on_cursor_moved (DgListingView *self, GtkTextBuffer *buffer)
{
  const DgSide side = buffer == get_buffer (self, DG_BEFORE) ? DG_BEFORE : DG_AFTER;
  const guint32 row = dg_code_view_get_row (self->code[side]);
  if (self->listing == NULL || row >= self->listing->rows->len)
    return;
  if (dg_code_view_get_row (self->code[dg_side_other (side)]) != row)
    dg_code_view_set_row (self->code[dg_side_other (side)], row);

  /* The costs are drawn, so a screen reader gets those of the cursor's row in words. */
  g_autofree char *costs =
      dg_listing_describe (self->listing, dg_listing_get_row (self->listing, row));
  GtkAccessible *const readers[] = { GTK_ACCESSIBLE (self->costs),
                                     GTK_ACCESSIBLE (self->code[DG_BEFORE]),
                                     GTK_ACCESSIBLE (self->code[DG_AFTER]) };
  for (gsize i = 0; i < G_N_ELEMENTS (readers); i++)
    gtk_accessible_update_property (readers[i], GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    costs != NULL ? costs : "", -1);
  g_signal_emit_by_name (self, "row-entered", row);
}

static void
on_row_activated (DgListingView *self, guint row)
{
  g_signal_emit (self, row_activated_signal, 0, row);
}

/* Whether Before's half would only say again what After's does. */
static gboolean
has_equal_sides (const DgListing *listing)
{
  for (guint32 i = 0; i < listing->rows->len; i++)
    {
      const DgListingRow *row = dg_listing_get_row (listing, i);
      const DgAnnotatedLine *line = dg_listing_get_line (listing, row);
      if (line != NULL ? line->change != DG_LINE_SAME
                       : row->kind == DG_ROW_TRANSFER && row->transfer.records[DG_AFTER] == NULL)
        return FALSE;
    }
  return !dg_listing_get_file (listing)->machine_code;
}

static void
choose_halves (DgListingView *self)
{
  const DgListing *listing = self->listing;
  if (listing != NULL)
    gtk_widget_set_visible (self->halves[DG_BEFORE],
                            !listing->annotation->deltas->comparison->single && !self->after_only &&
                                !has_equal_sides (listing));
}

/* A project builds in a clone, whose commits and folders mean nothing to the user. */
static char *
dup_short_origin (const DgAnnotatedFile *file, DgSide side, const DgInput *input)
{
  const char *origin = file->sides[side].origin;
  if (file->machine_code)
    return g_path_get_basename (origin);
  const char *colon = strchr (origin, ':');
  if (input->title == NULL || input->source.revision == NULL || colon == NULL ||
      strncmp (origin, input->source.revision, colon - origin) != 0)
    return g_strdup (origin);
  g_autofree char *title = dg_plain_text (input->title, 0);
  return g_strconcat (title, colon, NULL);
}

/* It says where that side's text is from. */
static void
show_heading (DgListingView *self, const DgListing *listing, DgSide side, const DgInput *input)
{
  const DgFileSide *file = &dg_listing_get_file (listing)->sides[side];
  g_autofree char *origin =
      file->origin != NULL
          ? dup_short_origin (dg_listing_get_file (listing), side, input)
          : g_strdup (file->recorded_path != NULL ? _ ("Not available") : _ ("Nothing ran here"));
  const gboolean is_binary = file->origin != NULL && dg_listing_get_file (listing)->machine_code;
  g_autofree char *markup = g_markup_printf_escaped (
      "<b>%s</b>  %s",
      listing->annotation->deltas->comparison->single ? "" : dg_side_get_title (side), origin);
  g_autofree char *recorded =
      dg_plain_text (file->recorded_path != NULL ? file->recorded_path : "–", 300);
  g_autofree char *tooltip =
      g_strdup_printf ("%s\n%s %s", is_binary ? file->origin : origin, _ ("Recorded as"), recorded);
  gtk_label_set_markup (self->headings[side], markup);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->headings[side]), tooltip);
}

void
dg_listing_view_show (DgListingView *self, const DgListing *listing, const DgRequest *request,
                      DgTextStyle style)
{
  self->listing = NULL;
  dg_cost_strip_show (self->costs, listing, style);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_code_view_show (self->code[side], listing, side);
  self->listing = listing;
  for (DgSide side = 0; listing != NULL && side < DG_N_SIDES; side++)
    show_heading (self, listing, side, &request->inputs[side]);
  choose_halves (self);
}

void
dg_listing_view_set_parts (DgListingView *self, gboolean all_columns, gboolean after_only)
{
  self->all_columns = all_columns;
  self->after_only = after_only;
  choose_halves (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

guint32
dg_listing_view_get_row (DgListingView *self)
{
  return dg_code_view_get_row (self->code[DG_AFTER]);
}

static void
reveal_sideways (DgListingView *self)
{
  int column = dg_code_view_choose_column (self->code[DG_AFTER]);
  if (gtk_widget_get_visible (self->halves[DG_BEFORE]))
    {
      const int before = dg_code_view_choose_column (self->code[DG_BEFORE]);
      column = MAX (column, before);
    }
  self->following = TRUE;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_code_view_scroll_to_column (self->code[side], column);
  self->following = FALSE;
}

/* A text view scrolls to the wrong place until a frame has given it its size and laid out its text.
 */
static gboolean
reveal_cursor (GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  DgListingView *self = DG_LISTING_VIEW (widget);
  if (self->n_frames++ == 0 ||
      (!dg_code_view_reveal_row (self->code[DG_AFTER]) && self->n_frames < MAX_REVEAL_FRAMES))
    return G_SOURCE_CONTINUE;
  reveal_sideways (self);
  self->reveal_tick = 0;
  return G_SOURCE_REMOVE;
}

void
dg_listing_view_go_to (DgListingView *self, guint32 row)
{
  dg_code_view_set_row (self->code[DG_AFTER], row);
  on_cursor_moved (self, get_buffer (self, DG_AFTER));
  if (self->reveal_tick == 0)
    self->reveal_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_cursor, NULL, NULL);
  self->n_frames = 0;
}

static double
get_before_share (DgListingView *self)
{
  if (self->listing == NULL)
    return 0.5;
  const DgFileSide *sides = dg_listing_get_file (self->listing)->sides;
  if ((sides[DG_BEFORE].text == NULL) == (sides[DG_AFTER].text == NULL))
    return 0.5;
  return sides[DG_BEFORE].text == NULL ? BARE_SHARE : 1 - BARE_SHARE;
}

static int
get_least_size (GtkWidget *widget, GtkOrientation orientation)
{
  int least = 0;
  gtk_widget_measure (widget, orientation, -1, &least, NULL, NULL, NULL);
  return least;
}

static void
dg_listing_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size G_GNUC_UNUSED,
                         int *minimum, int *natural, int *minimum_baseline G_GNUC_UNUSED,
                         int *natural_baseline G_GNUC_UNUSED)
{
  *minimum = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      const int least = get_least_size (child, orientation);
      *minimum =
          orientation == GTK_ORIENTATION_HORIZONTAL ? *minimum + least : MAX (*minimum, least);
    }
  *natural = *minimum;
}

static void
dg_listing_view_size_allocate (GtkWidget *widget, int width, int height, int baseline G_GNUC_UNUSED)
{
  DgListingView *self = DG_LISTING_VIEW (widget);
  const int least_before = get_least_size (self->halves[DG_BEFORE], GTK_ORIENTATION_HORIZONTAL);
  const int least_after = get_least_size (self->halves[DG_AFTER], GTK_ORIENTATION_HORIZONTAL);
  const int wanted =
      dg_cost_strip_fit (self->costs, self->all_columns ? width : (int) (width * COSTS_SHARE));
  const int costs = MAX (0, MIN (wanted, width - least_before - least_after));
  int before = 0;
  if (gtk_widget_get_visible (self->halves[DG_BEFORE]))
    {
      before = (int) lround ((width - costs) * get_before_share (self));
      before = MAX (least_before, MIN (before, width - costs - least_after));
      gtk_widget_size_allocate (self->halves[DG_BEFORE], &(GtkAllocation){ 0, 0, before, height },
                                -1);
    }
  gtk_widget_size_allocate (GTK_WIDGET (self->costs), &(GtkAllocation){ before, 0, costs, height },
                            -1);
  gtk_widget_size_allocate (self->halves[DG_AFTER],
                            &(GtkAllocation){ before + costs, 0, width - before - costs, height },
                            -1);
}

static void
dg_listing_view_dispose (GObject *object)
{
  DgListingView *self = DG_LISTING_VIEW (object);
  for (DgSide side = 0; side < DG_N_SIDES && self->code[side] != NULL; side++)
    {
      g_signal_handlers_disconnect_by_data (get_vertical (self, side), self);
      g_signal_handlers_disconnect_by_data (get_horizontal (self, side), self);
      g_signal_handlers_disconnect_by_data (get_buffer (self, side), self);
      dg_code_view_drop_gutter (self->code[side]);
    }
  gtk_widget_dispose_template (GTK_WIDGET (object), DG_TYPE_LISTING_VIEW);
  G_OBJECT_CLASS (dg_listing_view_parent_class)->dispose (object);
}

static void
dg_listing_view_class_init (DgListingViewClass *klass)
{
  static const struct
  {
    const char *name;
    gssize offset;
  } children[] = {
    { "before_half", G_STRUCT_OFFSET (DgListingView, halves[DG_BEFORE]) },
    { "after_half", G_STRUCT_OFFSET (DgListingView, halves[DG_AFTER]) },
    { "before_heading", G_STRUCT_OFFSET (DgListingView, headings[DG_BEFORE]) },
    { "after_heading", G_STRUCT_OFFSET (DgListingView, headings[DG_AFTER]) },
    { "before_code", G_STRUCT_OFFSET (DgListingView, code[DG_BEFORE]) },
    { "after_code", G_STRUCT_OFFSET (DgListingView, code[DG_AFTER]) },
    { "costs", G_STRUCT_OFFSET (DgListingView, costs) },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_listing_view_dispose;
  widget_class->measure = dg_listing_view_measure;
  widget_class->size_allocate = dg_listing_view_size_allocate;
  row_activated_signal =
      g_signal_new ("row-activated", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                    NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("row-entered", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);

  g_type_ensure (DG_TYPE_CODE_VIEW);
  g_type_ensure (DG_TYPE_COST_STRIP);
  gtk_widget_class_set_css_name (widget_class, "listingview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/source/listing-view.ui");
  for (gsize i = 0; i < G_N_ELEMENTS (children); i++)
    gtk_widget_class_bind_template_child_full (widget_class, children[i].name, FALSE,
                                               children[i].offset);
}

static void
dg_listing_view_init (DgListingView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_defer_scroll_bars (GTK_SCROLLABLE (self->code[side]));
  dg_cost_strip_follow (self->costs, self->code[DG_AFTER]);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_signal_connect_swapped (get_vertical (self, side), "value-changed",
                                G_CALLBACK (on_scrolled), self);
      g_signal_connect_swapped (get_vertical (self, side), "changed",
                                G_CALLBACK (on_height_changed), self);
      g_signal_connect_swapped (get_horizontal (self, side), "value-changed",
                                G_CALLBACK (on_scrolled_sideways), self);
      g_signal_connect_swapped (get_buffer (self, side), "cursor-moved",
                                G_CALLBACK (on_cursor_moved), self);
      g_signal_connect_swapped (self->code[side], "row-activated", G_CALLBACK (on_row_activated),
                                self);
    }
}
