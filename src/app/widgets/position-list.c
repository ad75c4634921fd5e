#include "app/widgets/position-list.h"

#define ITEM_KEY "dg-list-item"
#define COLUMN_KEY "dg-column"

struct _DgPositionList
{
  GObject parent_instance;

  gpointer view;
  /* The view's, or NULL. */
  GtkSingleSelection *selection;
  const DgCellFuncs *funcs;
  gpointer owner;
  guint n_items;
  /* From each bound GtkListItem to its column. */
  GHashTable *bound;
  gboolean updating;
};

static GType
get_item_type (GListModel *model G_GNUC_UNUSED)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return DG_POSITION_LIST (model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (DgPositionList, dg_position_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
fill_cell (gpointer item, gpointer column, gpointer data)
{
  const DgPositionList *self = data;
  const guint position = gtk_list_item_get_position (item);
  if (position < self->n_items)
    self->funcs->fill (self->owner, GPOINTER_TO_UINT (column), gtk_list_item_get_child (item),
                       position);
}

void
dg_position_list_update (DgPositionList *self, guint n_items)
{
  const guint n_old = self->n_items;
  const guint n_kept = MIN (n_old, n_items);
  self->n_items = n_items;
  self->updating = TRUE;
  if (n_items != n_old)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_old - n_kept, n_items - n_kept);
  self->updating = FALSE;
  g_hash_table_foreach (self->bound, fill_cell, self);
}

gboolean
dg_position_list_select (DgPositionList *self, guint position)
{
  const guint old = gtk_single_selection_get_selected (self->selection);
  self->updating = TRUE;
  gtk_single_selection_set_selected (self->selection, position);
  self->updating = FALSE;
  return gtk_single_selection_get_selected (self->selection) != old;
}

static void
on_selected (DgPositionList *self)
{
  const guint position = gtk_single_selection_get_selected (self->selection);
  if (!self->updating && position < self->n_items)
    self->funcs->select (self->owner, position);
}

static void
on_setup (GObject *factory, GtkListItem *item, DgPositionList *self)
{
  const guint column = GPOINTER_TO_UINT (g_object_get_data (factory, COLUMN_KEY));
  gtk_list_item_set_child (item, self->funcs->create (self->owner, column));
}

static void
on_bind (GObject *factory, GtkListItem *item, DgPositionList *self)
{
  gpointer column = g_object_get_data (factory, COLUMN_KEY);
  g_hash_table_insert (self->bound, item, column);
  g_object_set_data (G_OBJECT (gtk_list_item_get_child (item)), ITEM_KEY, item);
  fill_cell (item, column, self);
}

static void
on_unbind (DgPositionList *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound, item);
  g_object_set_data (G_OBJECT (gtk_list_item_get_child (item)), ITEM_KEY, NULL);
}

static GtkListItemFactory *
create_factory (DgPositionList *self, guint column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_object_set_data (G_OBJECT (factory), COLUMN_KEY, GUINT_TO_POINTER (column));
  g_object_connect (factory, "object-signal::setup", on_setup, self, "object-signal::bind", on_bind,
                    self, "swapped-object-signal::unbind", on_unbind, self, NULL);
  return factory;
}

GtkColumnViewColumn *
dg_position_list_add_column (DgPositionList *self, const char *title, guint column)
{
  g_autoptr (GtkColumnViewColumn) added =
      gtk_column_view_column_new (title, create_factory (self, column));
  gtk_column_view_append_column (self->view, added);
  return added;
}

guint
dg_position_list_locate_cell (GtkWidget *cell)
{
  GtkListItem *item = g_object_get_data (G_OBJECT (cell), ITEM_KEY);
  return item != NULL ? gtk_list_item_get_position (item) : GTK_INVALID_LIST_POSITION;
}

DgPositionList *
dg_position_list_attach (gpointer view, const DgCellFuncs *funcs, gpointer owner)
{
  DgPositionList *self = g_object_new (DG_TYPE_POSITION_LIST, NULL);
  self->view = view;
  self->funcs = funcs;
  self->owner = owner;
  g_autoptr (GObject) model =
      funcs->select != NULL
          ? g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "model", self, NULL)
          : g_object_new (GTK_TYPE_NO_SELECTION, "model", self, NULL);
  if (funcs->select != NULL)
    {
      self->selection = GTK_SINGLE_SELECTION (model);
      g_signal_connect_swapped (model, "notify::selected", G_CALLBACK (on_selected), self);
    }
  if (GTK_IS_LIST_VIEW (view))
    {
      g_autoptr (GtkListItemFactory) factory = create_factory (self, 0);
      gtk_list_view_set_factory (view, factory);
    }
  g_object_set (view, "model", model, NULL);
  g_object_set_data_full (view, "dg-position-list", self, g_object_unref);
  return self;
}

static void
dg_position_list_finalize (GObject *object)
{
  g_hash_table_unref (DG_POSITION_LIST (object)->bound);
  G_OBJECT_CLASS (dg_position_list_parent_class)->finalize (object);
}

static void
dg_position_list_class_init (DgPositionListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = dg_position_list_finalize;
}

static void
dg_position_list_init (DgPositionList *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
}
