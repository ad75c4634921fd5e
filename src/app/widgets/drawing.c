#include "app/widgets/drawing.h"

GdkRGBA
dg_color_to_rgba (DgColor color)
{
  return (GdkRGBA){ (float) color.red, (float) color.green, (float) color.blue,
                    (float) color.alpha };
}

graphene_rect_t
dg_rect_to_graphene (DgRect rect)
{
  return GRAPHENE_RECT_INIT ((float) rect.x, (float) rect.y, (float) rect.width,
                             (float) rect.height);
}

void
dg_snapshot_fill (GtkSnapshot *snapshot, DgColor color, DgRect rect)
{
  const GdkRGBA rgba = dg_color_to_rgba (color);
  const graphene_rect_t bounds = dg_rect_to_graphene (rect);
  gtk_snapshot_append_color (snapshot, &rgba, &bounds);
}

void
dg_snapshot_text (GtkSnapshot *snapshot, PangoLayout *text, DgColor color, int x, int y)
{
  const GdkRGBA rgba = dg_color_to_rgba (color);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((float) x, (float) y));
  gtk_snapshot_append_layout (snapshot, text, &rgba);
  gtk_snapshot_restore (snapshot);
}

PangoLayout *
dg_cell_text_new (GtkWidget *widget, double scale)
{
  PangoLayout *text = gtk_widget_create_pango_layout (widget, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (scale != 1)
    pango_attr_list_insert (attributes, pango_attr_scale_new (scale));
  pango_layout_set_attributes (text, attributes);
  pango_layout_set_single_paragraph_mode (text, TRUE);
  pango_layout_set_auto_dir (text, FALSE);
  return text;
}

int
dg_cell_text_measure (PangoLayout *text, const char *string)
{
  int width = 0;
  pango_layout_set_text (text, string, -1);
  pango_layout_get_pixel_size (text, &width, NULL);
  return width;
}
