#include "model/side.h"

#include <glib/gi18n.h>

#define LEAST_ITEMS_FOR_A_THREAD 20000

typedef struct
{
  DgSideFunc func;
  gpointer data;
} Work;

const char *
dg_side_get_id (DgSide side)
{
  return side == DG_BEFORE ? "before" : "after";
}

const char *
dg_side_get_title (DgSide side)
{
  return side == DG_BEFORE ? _ ("Before") : _ ("After");
}

static gpointer
do_before (gpointer data)
{
  const Work *work = data;
  work->func (DG_BEFORE, work->data);
  return NULL;
}

void
dg_for_both_sides (DgSideFunc func, gpointer data, gsize n_items)
{
  Work work = { func, data };
  GThread *helper = n_items >= LEAST_ITEMS_FOR_A_THREAD
                        ? g_thread_try_new ("dg-side", do_before, &work, NULL)
                        : NULL;
  if (helper == NULL)
    do_before (&work);
  func (DG_AFTER, data);
  if (helper != NULL)
    g_thread_join (helper);
}
