#include "app/widgets/position-list.h"

#define ITEM_KEY "dg-list-item"

struct _DgPositionList
{
  GObject parent_instance;

  guint n_items;
  /* From each bound GtkListItem to its Column. */
  GHashTable *bound;
};

typedef struct
{
  DgPositionList *list;
  DgCreateCellFunc create;
  DgFillCellFunc fill;
  gpointer owner;
  guint id;
} Column;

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
fill_cell (gpointer item, gpointer value, gpointer data G_GNUC_UNUSED)
{
  const Column *column = value;
  const guint position = gtk_list_item_get_position (item);
  if (position < column->list->n_items)
    column->fill (column->owner, column->id, gtk_list_item_get_child (item), position);
}

void
dg_position_list_update (DgPositionList *self, guint n_items)
{
  const guint n_old = self->n_items;
  const guint n_kept = MIN (n_old, n_items);
  self->n_items = n_items;
  if (n_items != n_old)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_old - n_kept, n_items - n_kept);
  g_hash_table_foreach (self->bound, fill_cell, NULL);
}

static void
on_setup (Column *column, GtkListItem *item)
{
  gtk_list_item_set_child (item, column->create (column->owner, column->id));
}

static void
on_bind (Column *column, GtkListItem *item)
{
  g_hash_table_insert (column->list->bound, item, column);
  g_object_set_data (G_OBJECT (gtk_list_item_get_child (item)), ITEM_KEY, item);
  fill_cell (item, column, NULL);
}

static void
on_unbind (Column *column, GtkListItem *item)
{
  g_hash_table_remove (column->list->bound, item);
  g_object_set_data (G_OBJECT (gtk_list_item_get_child (item)), ITEM_KEY, NULL);
}

static void
free_column (gpointer data)
{
  Column *column = data;
  g_object_unref (column->list);
  g_free (column);
}

GtkListItemFactory *
dg_position_list_create_factory (DgPositionList *self, DgCreateCellFunc create, DgFillCellFunc fill,
                                 gpointer owner, guint column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  Column *data = g_new (Column, 1);
  *data = (Column){ g_object_ref (self), create, fill, owner, column };
  g_object_set_data_full (G_OBJECT (factory), "dg-column", data, free_column);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), data);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), data);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), data);
  return factory;
}

guint
dg_position_list_locate_cell (GtkWidget *cell)
{
  GtkListItem *item = g_object_get_data (G_OBJECT (cell), ITEM_KEY);
  return item != NULL ? gtk_list_item_get_position (item) : GTK_INVALID_LIST_POSITION;
}

DgPositionList *
dg_position_list_new (void)
{
  return g_object_new (DG_TYPE_POSITION_LIST, NULL);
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
