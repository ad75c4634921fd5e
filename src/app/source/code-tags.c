#include "app/source/code-tags.h"

#include "report/machine-text.h"

/* Text is red or green by what happened to it. Orange and blue are kept for what it costs. */
static const struct
{
  const char *name;
  const char *property;
  const char *light;
  const char *dark;
} looks[] = {
  { "absent", "paragraph-background", "rgba(0,0,0,0.04)", "rgba(255,255,255,0.035)" },
  { "old", "paragraph-background", "rgba(224,27,36,0.10)", "rgba(246,97,81,0.14)" },
  { "new", "paragraph-background", "rgba(38,162,105,0.13)", "rgba(87,227,137,0.11)" },
  { "moved", "paragraph-background", "rgba(145,65,172,0.10)", "rgba(220,138,221,0.12)" },
  { "old-words", "background", "rgba(224,27,36,0.22)", "rgba(246,97,81,0.32)" },
  { "new-words", "background", "rgba(38,162,105,0.30)", "rgba(87,227,137,0.26)" },
  { "band", "paragraph-background", "rgba(0,0,0,0.06)", "rgba(255,255,255,0.07)" },
  { "loop", "paragraph-background", "rgba(0,0,0,0.13)", "rgba(255,255,255,0.15)" },
  { "doubtful", "foreground", "#77767b", "#9a9996" },
  { "note", "foreground", "#5e5c64", "#b5b4b1" },
  { "source", "foreground", "#865e3c", "#cdab8f" },
  { "link", "foreground", "#813d9c", "#dc8add" },
};

void
dg_code_tags_create (GtkTextBuffer *buffer)
{
  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++)
    {
      GtkTextTag *tag = gtk_text_buffer_create_tag (buffer, looks[i].name, NULL);
      /* These cover up whatever the highlighter makes of them. */
      if (g_str_equal (looks[i].property, "foreground"))
        g_object_set (tag, "weight", PANGO_WEIGHT_NORMAL, "style", PANGO_STYLE_NORMAL, "underline",
                      PANGO_UNDERLINE_NONE, NULL);
    }
  gtk_text_buffer_create_tag (buffer, "remark", NULL);
  gtk_text_buffer_create_tag (buffer, "heading", "weight", PANGO_WEIGHT_BOLD, NULL);
  g_object_set (gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), "source"),
                "style", PANGO_STYLE_ITALIC, NULL);
}

void
dg_code_tags_set_style (GtkTextBuffer *buffer, gboolean dark)
{
  GtkTextTagTable *table = gtk_text_buffer_get_tag_table (buffer);
  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++)
    g_object_set (gtk_text_tag_table_lookup (table, looks[i].name), looks[i].property,
                  dark ? looks[i].dark : looks[i].light, NULL);
}

void
dg_code_tags_indent_remarks (GtkTextBuffer *buffer, int pixels)
{
  GtkTextTag *tag = gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), "remark");
  int old = 0;
  g_object_get (tag, "indent", &old, NULL);
  if (pixels != old)
    g_object_set (tag, "indent", pixels, NULL);
}

static void
mark_edit (GtkTextBuffer *buffer, const GtkTextIter *line_start, const DgAnnotatedLine *line,
           DgSide side)
{
  const DgTextSpan edit = dg_annotated_line_find_edit (line, side);
  GtkTextIter from = *line_start;
  GtkTextIter to = *line_start;
  gtk_text_iter_forward_chars (&from, (int) edit.start);
  gtk_text_iter_forward_chars (&to, (int) edit.end);
  gtk_text_buffer_apply_tag_by_name (buffer, side == DG_BEFORE ? "old-words" : "new-words", &from,
                                     &to);
}

static const char *
choose_background (const DgListing *listing, const DgListingRow *row, DgSide side)
{
  if (row->kind != DG_ROW_LINE && row->kind != DG_ROW_SOURCE)
    return row->kind == DG_ROW_TRANSFER                 ? NULL
           : dg_listing_get_loop (listing, row) != NULL ? "loop"
                                                        : "band";
  /* A source line looks like the instruction below it, so that a run of them is one block. */
  const DgAnnotatedLine *line =
      dg_annotated_file_get_line (dg_listing_get_file (listing), row->line);
  /* Builds differ in their registers throughout, which would drown the instructions that are new.
   */
  if (line->change <= (dg_listing_get_file (listing)->machine_code ? DG_LINE_EDITED : DG_LINE_SAME))
    return NULL;
  if (line->sides[side] == NULL)
    return "absent";
  if (line->change == DG_LINE_MOVED)
    return "moved";
  return side == DG_BEFORE ? "old" : "new";
}

static const char *
choose_foreground (const DgListing *listing, const DgListingRow *row, DgSide side)
{
  const DgAnnotatedLine *line = dg_listing_get_line (listing, row);
  if (dg_listing_get_loop (listing, row) != NULL)
    return dg_listing_get_loop (listing, row)->sides[side] != NULL ? "heading" : "note";
  if (row->kind == DG_ROW_SOURCE)
    return "source";
  if (line == NULL)
    return row->kind != DG_ROW_FOLD && dg_listing_row_leads_on (listing, row) ? "link" : "note";
  if (line->sides[side] != NULL && line->sides[side]->text == NULL)
    return "note";
  return dg_listing_get_file (listing)->sides[side].doubtful ? "doubtful" : NULL;
}

void
dg_code_tags_apply (GtkTextBuffer *buffer, const DgListing *listing, DgSide side)
{
  for (guint32 i = 0; i < listing->rows->len; i++)
    {
      const DgListingRow *row = dg_listing_get_row (listing, i);
      const DgAnnotatedLine *line = dg_listing_get_line (listing, row);
      const char *background = choose_background (listing, row, side);
      const char *foreground = choose_foreground (listing, row, side);
      g_autofree char *arrows = dg_machine_dup_arrows (listing, row, side);

      GtkTextIter start;
      gtk_text_buffer_get_iter_at_line (buffer, &start, (int) i);
      GtkTextIter end = start;
      gtk_text_iter_forward_line (&end);
      if (background != NULL)
        gtk_text_buffer_apply_tag_by_name (buffer, background, &start, &end);
      if (line == NULL || (line->sides[side] != NULL && line->sides[side]->text == NULL))
        gtk_text_buffer_apply_tag_by_name (buffer, "remark", &start, &end);
      GtkTextIter text = start;
      gtk_text_iter_forward_chars (&text, (int) g_utf8_strlen (arrows, -1));
      gtk_text_buffer_apply_tag_by_name (buffer, "note", &start, &text);
      if (foreground != NULL)
        gtk_text_buffer_apply_tag_by_name (buffer, foreground, &text, &end);
      if (line != NULL && line->change == DG_LINE_EDITED && background != NULL)
        mark_edit (buffer, &text, line, side);
    }
}
