#include <glib/gi18n.h>

#include "app/comparison/table/table-view-private.h"
#include "app/settings/settings.h"
#include "jobs/job.h"
#include "report/table/table-copy.h"

typedef struct
{
  DgDeltas *deltas;
  DgTableQuery query;
} Listing;

typedef struct
{
  DgTable *table;
  DgColumns columns;
  GtkBitset *positions;
} Copying;

static void
release_table (gpointer table)
{
  dg_job_release (table, (GDestroyNotify) dg_table_unref);
}

static void
listing_free (gpointer data)
{
  Listing *listing = data;
  dg_deltas_unref (listing->deltas);
  dg_table_query_clear (&listing->query);
  g_free (listing);
}

static gpointer
run_listing (gpointer data, GCancellable *cancellable G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  const Listing *listing = data;
  return dg_table_new (listing->deltas, &listing->query);
}

/* Where the cursor goes in @table: it stays on a heading that was just opened or closed. */
static guint32
follow_cursor (DgTableView *self, const DgTable *table)
{
  const DgTable *old = self->layout.table;
  /* A tree that opens by itself leaves the selection alone. */
  if (table->followed_line != DG_NO_ID && table->query.follow_from.text[0] != '\0')
    return table->followed_line;
  /* A function can be on many lines of a tree, and opening one moves only those after it. */
  if (table->tree != NULL && old != NULL && old->deltas == table->deltas && !self->wants_top &&
      self->cursor < table->n_lines)
    return self->cursor;
  const gboolean same_headings =
      old != NULL && old->deltas == table->deltas && !self->wants_top && !self->wants_cursor;
  if (same_headings && self->cursor < MIN (old->n_lines, table->n_lines) &&
      old->lines[self->cursor].row == DG_NO_ID)
    return self->cursor;
  return table->deltas->comparison == self->deltas->comparison
             ? dg_table_find_row (table, self->selected_row)
             : DG_NO_ID;
}

/* A cursor that is in sight and was asked for stays at its height. Otherwise nothing scrolls. */
static void
keep_place (DgTableView *self, guint32 cursor, guint32 n_lines)
{
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_VERTICAL];
  const double row_height = self->layout.row_height;
  if (self->wants_cursor && cursor != DG_NO_ID && dg_table_view_get_cursor_row (self) != NULL)
    {
      const double top = gtk_adjustment_get_value (adjustment);
      gtk_adjustment_set_upper (adjustment, n_lines * row_height);
      gtk_adjustment_set_value (adjustment, top + ((double) cursor - self->cursor) * row_height);
    }
  else
    self->wants_cursor = FALSE;
}

/* What was opened along the largest change stays open. */
static void
keep_followed (DgTableView *self)
{
  const DgTable *table = self->layout.table;
  dg_table_query_clear (&self->query);
  dg_table_query_copy (&self->query, &table->query);
  self->query.follows = FALSE;
  dg_table_view_reveal_cursor (self);
  if (table->query.follow_from.text[0] != '\0')
    dg_table_view_announce_cursor (self);
}

static void
on_listed (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  DgTable *table = dg_job_finish (result, NULL);
  if (table == NULL)
    return;
  DgTableView *self = user_data;
  self->working = FALSE;
  const guint32 cursor = follow_cursor (self, table);
  release_table (self->layout.table);
  self->layout.table = table;
  if (self->wants_top)
    gtk_adjustment_set_value (self->adjustments[GTK_ORIENTATION_VERTICAL], 0);
  else if (self->keeps_place)
    keep_place (self, cursor, table->n_lines);
  dg_table_view_place_cursor (self, cursor);
  dg_table_view_update_layout (self);
  if (table->query.follows && !self->outdated)
    keep_followed (self);

  if (self->outdated)
    dg_table_view_refresh (self);
  else
    {
      self->wants_top = self->keeps_place = FALSE;
      gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_BUSY, FALSE, -1);
    }
  g_signal_emit_by_name (self, "shown");
}

/* Sorting by a column that is not on screen would look like no order at all. */
static void
fit_query (DgTableView *self, DgTableQuery *query)
{
  const DgColumns columns = dg_columns_new (self->choice, self->deltas);
  dg_table_query_fit (query, self->deltas);
  const DgAspect aspect = self->deltas->comparison->single ? DG_ASPECT_AFTER : DG_ASPECT_DELTA;
  for (guint i = 0; i < columns.n_items && !dg_columns_have (&columns, query->sort); i++)
    if (columns.items[i].aspect == aspect && !dg_quantity_is_text (columns.items[i].quantity))
      dg_table_query_sort_by (query, columns.items[i]);
}

static gboolean
start_listing (gpointer user_data)
{
  DgTableView *self = user_data;
  self->start_source = 0;
  self->outdated = FALSE;
  self->working = TRUE;
  Listing *listing = g_new0 (Listing, 1);
  listing->deltas = dg_deltas_ref (self->deltas);
  dg_table_query_copy (&listing->query, &self->query);
  listing->query.events = self->choice.events;
  fit_query (self, &listing->query);
  dg_job_start (run_listing, listing, listing_free, release_table, self->cancellable, on_listed,
                self);
  return G_SOURCE_REMOVE;
}

/* One worker runs at a time, so typing quickly does not pile them up. */
void
dg_table_view_refresh (DgTableView *self)
{
  if (self->deltas == NULL || g_cancellable_is_cancelled (self->cancellable))
    return;
  self->outdated = TRUE;
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_BUSY, TRUE, -1);
  if (!self->working && self->start_source == 0)
    self->start_source = g_idle_add_full (G_PRIORITY_HIGH, start_listing, self, NULL);
}

gboolean
dg_table_view_is_current (DgTableView *self)
{
  return self->layout.table != NULL &&
         self->layout.table->deltas->comparison == self->deltas->comparison;
}

void
dg_table_view_set_deltas (DgTableView *self, const DgDeltas *deltas)
{
  if (deltas == self->deltas)
    return;
  dg_job_release (self->deltas, (GDestroyNotify) dg_deltas_unref);
  self->deltas = dg_deltas_ref (deltas);
  self->keeps_place = self->layout.table != NULL;
  dg_table_view_refresh (self);
}

const DgTableQuery *
dg_table_view_get_query (DgTableView *self)
{
  return &self->query;
}

DgTableQuery *
dg_table_view_edit_query (DgTableView *self)
{
  self->wants_top = TRUE;
  dg_table_view_refresh (self);
  return &self->query;
}

void
dg_table_view_set_columns (DgTableView *self, DgColumnChoice choice)
{
  self->choice = choice;
  dg_table_view_refresh (self);
}

static void
on_numbers_changed (DgTableView *self)
{
  const DgDeltas *deltas = dg_document_get_newest_deltas (self->document);
  const DgTextStyle style = dg_document_get_text_style (self->document);
  if (deltas != NULL)
    dg_table_view_set_deltas (self, deltas);
  if (style == self->layout.style)
    return;
  self->layout.style = style;
  dg_table_view_update_layout (self);
}

static void
on_percent_changed (DgTableView *self)
{
  dg_table_view_edit_query (self)->relative =
      g_settings_get_boolean (dg_settings_get (), "percent");
}

void
dg_table_view_follow_document (DgTableView *self, DgDocument *document)
{
  self->document = dg_document_hold_for (document, self);
  dg_document_follow_numbers (document, G_CALLBACK (on_numbers_changed), self);
  dg_document_watch (document, "notify::loading", G_CALLBACK (on_numbers_changed), self);
  g_signal_connect_object (dg_settings_get (), "changed::percent", G_CALLBACK (on_percent_changed),
                           self, G_CONNECT_SWAPPED);
  on_percent_changed (self);
  on_numbers_changed (self);
}

void
dg_table_view_set_placeholder (DgTableView *self, const char *text)
{
  gtk_label_set_text (GTK_LABEL (self->placeholder), text);
}

const DgTable *
dg_table_view_get_table (DgTableView *self)
{
  return self->layout.table;
}

static void
copying_free (gpointer data)
{
  Copying *copying = data;
  dg_table_unref (copying->table);
  gtk_bitset_unref (copying->positions);
  g_free (copying);
}

/* Gives the text, and the message that says so. */
static gpointer
run_copying (gpointer data, GCancellable *cancellable G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  const Copying *copying = data;
  g_autofree DgId *positions = g_new (DgId, gtk_bitset_get_size (copying->positions));
  GtkBitsetIter iter;
  guint position = 0, n = 0;
  for (gboolean more = gtk_bitset_iter_init_first (&iter, copying->positions, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    positions[n++] = position;
  GStrv texts = g_new0 (char *, 3);
  texts[0] = dg_table_copy_lines (copying->table, (DgIdList){ positions, n }, &copying->columns);
  texts[1] =
      g_strdup_printf (ngettext ("Copied %s row", "Copied %s rows", n), dg_text_count (n).text);
  return texts;
}

static void
on_copied (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  g_auto (GStrv) texts = dg_job_finish (result, NULL);
  if (texts == NULL)
    return;
  DgTableView *self = user_data;
  gdk_clipboard_set_text (gtk_widget_get_clipboard (user_data), texts[0]);
  if (self->document != NULL)
    dg_document_say (self->document, texts[1]);
}

void
dg_table_view_copy (DgTableView *self)
{
  if (gtk_bitset_is_empty (self->selection))
    return;
  Copying *copying = g_new (Copying, 1);
  *copying = (Copying){ dg_table_ref (self->layout.table), self->layout.columns,
                        gtk_bitset_copy (self->selection) };
  dg_job_start (run_copying, copying, copying_free, (GDestroyNotify) g_strfreev, self->cancellable,
                on_copied, self);
}
