#include "app/source/code-view.h"

#include <adwaita.h>
#include <string.h>

#include "app/source/code-tags.h"
#include "app/source/highlighter.h"
#include "app/widgets/style.h"
#include "app/widgets/wiring.h"
#include "report/listing-text.h"

/* In columns: what stays in sight on each side of an edit. */
#define EDIT_CONTEXT 4

struct _DgCodeView
{
  GtkSourceView parent_instance;
  const DgListing *listing;
  DgSide side;
  GtkSourceGutterRenderer *positions;
  DgHighlighter *highlighter;
};

G_DEFINE_FINAL_TYPE (DgCodeView, dg_code_view, GTK_SOURCE_TYPE_VIEW)

static guint row_activated_signal;

static GtkTextBuffer *
get_buffer (DgCodeView *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

static const DgListingRow *
get_row (DgCodeView *self, guint32 row)
{
  if (self->listing == NULL || row >= self->listing->rows->len)
    return NULL;
  return dg_listing_get_row (self->listing, row);
}

static gboolean
is_link (DgCodeView *self, guint32 index)
{
  const DgListingRow *row = get_row (self, index);
  return row != NULL && dg_listing_row_leads_on (self->listing, row);
}

guint32
dg_code_view_get_row (DgCodeView *self)
{
  GtkTextIter iter;
  GtkTextBuffer *buffer = get_buffer (self);
  gtk_text_buffer_get_iter_at_mark (buffer, &iter, gtk_text_buffer_get_insert (buffer));
  return (guint32) gtk_text_iter_get_line (&iter);
}

void
dg_code_view_set_row (DgCodeView *self, guint32 row)
{
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_line (get_buffer (self), &iter, (int) row);
  gtk_text_buffer_place_cursor (get_buffer (self), &iter);
}

gboolean
dg_code_view_reveal_row (DgCodeView *self)
{
  GtkAdjustment *vertical = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self));
  const guint32 row = dg_code_view_get_row (self);
  int y = 0;
  int height = 0;
  dg_code_view_get_row_range (self, row, &y, &height);
  const int rows_above = MAX (1, gtk_widget_get_height (GTK_WIDGET (self)) / MAX (height, 1) / 6);
  const double top = gtk_adjustment_get_value (vertical) + y - rows_above * height;
  gtk_adjustment_set_value (vertical, top);

  const int n_rows = gtk_text_buffer_get_line_count (get_buffer (self));
  return height > 0 && gtk_adjustment_get_upper (vertical) >= (double) height * n_rows;
}

/* NULL unless that row has source code on this side. */
static const char *
get_code (DgCodeView *self, guint32 index)
{
  const DgListingRow *row = get_row (self, index);
  if (row == NULL || dg_listing_get_file (self->listing)->machine_code)
    return NULL;
  const DgAnnotatedLine *line = dg_listing_get_line (self->listing, row);
  const char *text =
      line != NULL && line->sides[self->side] != NULL ? line->sides[self->side]->text : NULL;
  return text != NULL && text[strspn (text, " ")] != '\0' ? text : NULL;
}

static double
get_column_width (DgCodeView *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");
  int width = 0;
  pango_layout_get_size (layout, &width, NULL);
  return pango_units_to_double (MAX (width, 1));
}

int
dg_code_view_choose_column (DgCodeView *self)
{
  const guint32 row = dg_code_view_get_row (self);
  const char *code = get_code (self, row);
  if (code == NULL)
    return 0;
  int start = (int) strspn (code, " ");
  int end = (int) g_utf8_strlen (code, -1);
  int shared = start;
  const guint32 last =
      MIN (dg_code_view_get_row_at (self, gtk_widget_get_height (GTK_WIDGET (self))),
           self->listing->rows->len);
  for (guint32 i = dg_code_view_get_row_at (self, 0); i <= last; i++)
    if (get_code (self, i) != NULL)
      shared = MIN (shared, (int) strspn (get_code (self, i), " "));

  const DgAnnotatedLine *line = dg_listing_get_line (self->listing, get_row (self, row));
  const int room =
      (int) (gtk_adjustment_get_page_size (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self))) /
             get_column_width (self));
  if (line->change == DG_LINE_EDITED)
    {
      const DgTextSpan edit = dg_annotated_line_find_edit (line, self->side);
      /* Going past the indentation cuts the rows around it, so only a hidden edit does that. */
      if ((int) edit.start + EDIT_CONTEXT > start + room)
        {
          start = (int) edit.start - EDIT_CONTEXT;
          end = (int) edit.end + EDIT_CONTEXT;
        }
    }
  return MAX (shared, MIN (start, end - room));
}

void
dg_code_view_scroll_to_column (DgCodeView *self, int column)
{
  GtkAdjustment *horizontal = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self));
  gtk_adjustment_set_value (horizontal, column * get_column_width (self));
  /* A count that the edge cuts would read as another number. */
  dg_code_tags_indent_remarks (get_buffer (self), (int) gtk_adjustment_get_value (horizontal));
}

void
dg_code_view_get_row_range (DgCodeView *self, guint32 row, int *y, int *height)
{
  GtkTextView *view = GTK_TEXT_VIEW (self);
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_line (get_buffer (self), &iter, (int) row);
  gtk_text_view_get_line_yrange (view, &iter, y, height);
  gtk_text_view_buffer_to_window_coords (view, GTK_TEXT_WINDOW_WIDGET, 0, *y, NULL, y);
}

guint32
dg_code_view_get_row_at (DgCodeView *self, int y)
{
  GtkTextView *view = GTK_TEXT_VIEW (self);
  GtkTextIter iter;
  int top = 0;
  int height = 0;
  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, 0, y, NULL, &y);
  gtk_text_view_get_line_at_y (view, &iter, y, NULL);
  gtk_text_view_get_line_yrange (view, &iter, &top, &height);
  const guint32 row = (guint32) gtk_text_iter_get_line (&iter);
  return y <= top + height && get_row (self, row) != NULL ? row : DG_NO_ID;
}

static void
activate_row (DgCodeView *self, guint32 row)
{
  if (is_link (self, row))
    g_signal_emit (self, row_activated_signal, 0, row);
}

static char *
dup_position (DgCodeView *self, const DgListingRow *row)
{
  const DgAnnotatedLine *line = dg_listing_get_line (self->listing, row);
  if (line == NULL || line->sides[self->side] == NULL)
    return g_strdup ("");
  return g_strdup_printf ("%s %s", dg_listing_format_position (self->listing, row, self->side).text,
                          dg_line_change_get_mark (line->change, self->side));
}

static void
on_position_needed (DgCodeView *self, GObject *lines G_GNUC_UNUSED, guint index)
{
  const DgListingRow *row = get_row (self, index);
  g_autofree char *text = row != NULL ? dup_position (self, row) : g_strdup ("");
  /* The style schemes' own numbers are too faint for ones that have to be read and compared. */
  const gboolean dark = dg_style_get_palette ()->dark;
  g_autofree char *markup = g_markup_printf_escaped ("<span foreground='%s'>%s</span>",
                                                     dark ? "#a5a4a1" : "#6d6c72", text);
  gtk_source_gutter_renderer_text_set_markup (GTK_SOURCE_GUTTER_RENDERER_TEXT (self->positions),
                                              markup, -1);
}

static void
fit_gutter (DgCodeView *self)
{
  gsize digits = 2;
  for (guint32 i = 0; get_row (self, i) != NULL; i++)
    digits = MAX (
        digits,
        strlen (dg_listing_format_position (self->listing, get_row (self, i), self->side).text));
  g_autofree char *widest = g_strnfill (digits + 2, '0');
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), widest);
  int width = 0;
  pango_layout_get_pixel_size (layout, &width, NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self->positions), width + 6, -1);
}

void
dg_code_view_show (DgCodeView *self, const DgListing *listing, DgSide side)
{
  GtkTextBuffer *buffer = get_buffer (self);
  self->listing = listing;
  self->side = side;

  g_autoptr (GString) text = g_string_new (NULL);
  for (guint32 i = 0; get_row (self, i) != NULL; i++)
    {
      g_autofree char *line = dg_listing_dup_text (listing, get_row (self, i), side);
      g_string_append (text, i > 0 ? "\n" : "");
      /* GTK paints no background behind an empty line. */
      g_string_append (text, line[0] != '\0' ? line : " ");
    }
  gtk_text_buffer_set_text (buffer, text->str, (int) text->len);
  if (self->highlighter != NULL)
    dg_highlighter_start (self->highlighter, listing, side);
  if (listing == NULL)
    return;

  dg_code_tags_apply (buffer, listing, side);
  fit_gutter (self);
}

void
dg_code_view_drop_gutter (DgCodeView *self)
{
  g_clear_pointer (&self->highlighter, dg_highlighter_free);
  if (self->positions != NULL)
    gtk_source_gutter_remove (
        gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self), GTK_TEXT_WINDOW_LEFT),
        g_steal_pointer (&self->positions));
}

static void
follow_style (DgCodeView *self)
{
  const gboolean dark = dg_style_get_palette ()->dark;
  gtk_source_buffer_set_style_scheme (
      GTK_SOURCE_BUFFER (get_buffer (self)),
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  dark ? "Adwaita-dark" : "Adwaita"));
  dg_code_tags_set_style (get_buffer (self), dark);
}

static void
on_released (DgCodeView *self, int n_presses, double x G_GNUC_UNUSED, double y)
{
  if (n_presses == 1 && !gtk_text_buffer_get_has_selection (get_buffer (self)))
    activate_row (self, dg_code_view_get_row_at (self, (int) y));
}

static void
on_motion (DgCodeView *self, double x G_GNUC_UNUSED, double y)
{
  gtk_widget_set_cursor_from_name (
      GTK_WIDGET (self),
      is_link (self, dg_code_view_get_row_at (self, (int) y)) ? "pointer" : "text");
}

static gboolean
on_return (GtkWidget *widget, GVariant *arguments G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  activate_row (DG_CODE_VIEW (widget), dg_code_view_get_row (DG_CODE_VIEW (widget)));
  return TRUE;
}

static void
dg_code_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (dg_code_view_parent_class)->css_changed (widget, change);
  if (DG_CODE_VIEW (widget)->listing != NULL)
    fit_gutter (DG_CODE_VIEW (widget));
}

static void
dg_code_view_constructed (GObject *object)
{
  G_OBJECT_CLASS (dg_code_view_parent_class)->constructed (object);
  DgCodeView *self = DG_CODE_VIEW (object);
  g_object_set (self, "editable", FALSE, "monospace", TRUE, "accepts-tab", FALSE,
                "highlight-current-line", TRUE, "left-margin", 4, NULL);
  g_object_set (get_buffer (self), "enable-undo", FALSE, "highlight-matching-brackets", FALSE,
                NULL);

  self->positions = gtk_source_gutter_renderer_text_new ();
  g_object_set (self->positions, "xalign", 1.0, "yalign", 0.5, NULL);
  gtk_source_gutter_insert (
      gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self), GTK_TEXT_WINDOW_LEFT), self->positions,
      0);
  g_signal_connect_swapped (self->positions, "query-data", G_CALLBACK (on_position_needed), self);

  dg_code_tags_create (get_buffer (self));
  self->highlighter = dg_highlighter_new (get_buffer (self));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), self, G_CONNECT_SWAPPED);
  follow_style (self);
}

static void
dg_code_view_class_init (DgCodeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_source_init ();
  G_OBJECT_CLASS (klass)->constructed = dg_code_view_constructed;
  widget_class->css_changed = dg_code_view_css_changed;
  row_activated_signal =
      g_signal_new ("row-activated", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                    NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
dg_code_view_init (DgCodeView *self)
{
  dg_widget_listen (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));

  dg_widget_listen (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));

  GtkEventController *keys = gtk_shortcut_controller_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Return|KP_Enter"),
                        gtk_callback_action_new (on_return, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
