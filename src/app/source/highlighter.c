#include "app/source/highlighter.h"

#include <string.h>

#include "model/recorded-path.h"

#define LINES_AT_A_TIME 300

struct DgHighlighter
{
  GtkTextBuffer *shown;
  /* The file up to @n_done lines. It shares the tags of @shown. */
  GtkTextBuffer *file;
  guint32 n_done;
  const DgListing *listing;
  DgSide side;
  guint idle;
};

DgHighlighter *
dg_highlighter_new (GtkTextBuffer *shown)
{
  DgHighlighter *highlighter = g_new0 (DgHighlighter, 1);
  highlighter->shown = g_object_ref (shown);
  highlighter->file =
      g_object_new (GTK_SOURCE_TYPE_BUFFER, "tag-table", gtk_text_buffer_get_tag_table (shown),
                    "enable-undo", FALSE, "highlight-matching-brackets", FALSE, NULL);
  g_object_bind_property (shown, "style-scheme", highlighter->file, "style-scheme",
                          G_BINDING_SYNC_CREATE);
  return highlighter;
}

void
dg_highlighter_free (DgHighlighter *highlighter)
{
  g_clear_handle_id (&highlighter->idle, g_source_remove);
  g_object_unref (highlighter->file);
  g_object_unref (highlighter->shown);
  g_free (highlighter);
}

static GtkSourceLanguage *
guess_language (const DgAnnotatedFile *file)
{
  GtkSourceLanguageManager *manager = gtk_source_language_manager_get_default ();
  const char *name = dg_recorded_path_get_name (dg_annotated_file_get_path (file));
  if (file->machine_code || name[0] == '\0')
    return NULL;
  /* C++ has headers named .h and .tcc, and without any suffix; its rules also cover C. */
  if (g_str_has_suffix (name, ".h") || g_str_has_suffix (name, ".tcc") ||
      strstr (dg_annotated_file_get_path (file), "/c++/") != NULL)
    return gtk_source_language_manager_get_language (manager, "cpp");
  return gtk_source_language_manager_guess_language (manager, name, NULL);
}

static void
copy_colours (const DgHighlighter *highlighter, int line, int row)
{
  GtkTextIter at;
  GtkTextIter line_end;
  gtk_text_buffer_get_iter_at_line (highlighter->file, &at, line);
  gtk_text_buffer_get_iter_at_line_offset (highlighter->file, &line_end, line, G_MAXINT);
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (highlighter->file), &at, &line_end);
  while (gtk_text_iter_compare (&at, &line_end) < 0)
    {
      GtkTextIter from;
      GtkTextIter to;
      g_autoptr (GSList) tags = gtk_text_iter_get_tags (&at);
      gtk_text_buffer_get_iter_at_line_offset (highlighter->shown, &from, row,
                                               gtk_text_iter_get_line_offset (&at));
      gtk_text_iter_forward_to_tag_toggle (&at, NULL);
      gtk_text_buffer_get_iter_at_line_offset (
          highlighter->shown, &to, row,
          gtk_text_iter_get_line (&at) == line ? gtk_text_iter_get_line_offset (&at) : G_MAXINT);
      for (const GSList *tag = tags; tag != NULL; tag = tag->next)
        gtk_text_buffer_apply_tag (highlighter->shown, tag->data, &from, &to);
    }
}

static gboolean
highlight_more (gpointer data)
{
  DgHighlighter *highlighter = data;
  const DgListing *listing = highlighter->listing;
  const GArray *lines = dg_listing_get_file (listing)->sides[highlighter->side].text->lines;
  const guint32 first = highlighter->n_done;
  highlighter->n_done = MIN (first + LINES_AT_A_TIME, lines->len);

  g_autoptr (GString) text = g_string_new (NULL);
  for (guint32 i = first; i < highlighter->n_done; i++)
    g_string_append_printf (text, "%s\n", g_array_index (lines, DgCodeLine, i).text);
  GtkTextIter end;
  gtk_text_buffer_get_end_iter (highlighter->file, &end);
  gtk_text_buffer_insert (highlighter->file, &end, text->str, (int) text->len);
  /* Even where no row shows it, or a later line would have all of it analysed at once. */
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (highlighter->file), &end, &end);

  gboolean has_more = FALSE;
  for (guint32 row = 0; row < listing->rows->len; row++)
    {
      const DgAnnotatedLine *pair =
          dg_listing_get_line (listing, dg_listing_get_row (listing, row));
      const DgCodeLine *line = pair != NULL ? pair->sides[highlighter->side] : NULL;
      if (line == NULL || line->position <= first || line->position > lines->len)
        continue;
      if (line->position <= highlighter->n_done)
        copy_colours (highlighter, (int) line->position - 1, (int) row);
      else
        has_more = TRUE;
    }
  if (!has_more)
    highlighter->idle = 0;
  return has_more;
}

void
dg_highlighter_start (DgHighlighter *highlighter, const DgListing *listing, DgSide side)
{
  g_clear_handle_id (&highlighter->idle, g_source_remove);
  gtk_text_buffer_set_text (highlighter->file, "", 0);
  const DgAnnotatedFile *file = listing != NULL ? dg_listing_get_file (listing) : NULL;
  GtkSourceLanguage *language =
      file != NULL && file->sides[side].text != NULL ? guess_language (file) : NULL;
  if (language == NULL)
    return;
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (highlighter->file), language);
  highlighter->listing = listing;
  highlighter->side = side;
  highlighter->n_done = 0;
  if (highlight_more (highlighter))
    highlighter->idle = g_idle_add (highlight_more, highlighter);
}
