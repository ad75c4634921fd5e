#include "writers/long-list.h"

#include "model/together.h"

/* In each round. The helper has more, since the caller also does all the output. */
#define OWN_ITEMS 8000U
#define HELPER_ITEMS 14000U
/* Past this the helper leaves the rest of its items to the next round. */
#define MOST_HELD_BYTES ((gsize) 8 << 20)

typedef struct
{
  const DgWriting *writing;
  DgItemFunc write_item;
  gconstpointer data;
  guint32 n_items;
  /* The first item of this round, and of the next. */
  guint32 first;
  guint32 next;
  /* The helper's text of this round, and of the one before. */
  GString *texts[2];
} List;

/* Returns the first item that it did not write. @held is the text behind @stream, or NULL. */
static guint32
write_items (const List *list, guint32 first, guint32 n, FILE *stream, const GString *held)
{
  const guint32 end = MIN (first + n, list->n_items);
  guint32 i = first;
  /* Once, since locking for each byte is slow. */
  flockfile (stream);
  for (; i < end && (held == NULL || held->len < MOST_HELD_BYTES); i++)
    list->write_item (stream, i, list->data);
  funlockfile (stream);
  return i;
}

static ssize_t
append (void *text, const char *bytes, size_t length)
{
  g_string_append_len (text, bytes, (gssize) length);
  return (ssize_t) length;
}

static void
write_helper_items (gpointer data)
{
  List *list = data;
  FILE *stream = fopencookie (g_string_truncate (list->texts[0], 0), "w",
                              (cookie_io_functions_t){ .write = append });
  if (stream == NULL)
    g_error ("failed to allocate a stream");
  list->next = write_items (list, list->first + OWN_ITEMS, HELPER_ITEMS, stream, list->texts[0]);
  fclose (stream);
}

static void
write_own_items (gpointer data)
{
  const List *list = data;
  fwrite (list->texts[1]->str, 1, list->texts[1]->len, list->writing->stream);
  write_items (list, list->first, OWN_ITEMS, list->writing->stream, NULL);
}

void
dg_write_long_list (const DgWriting *writing, guint32 n_items, DgItemFunc write_item,
                    gconstpointer data)
{
  g_autoptr (GString) one = g_string_new (NULL);
  g_autoptr (GString) other = g_string_new (NULL);
  List list = { writing, write_item, data, n_items, 0, 0, { one, other } };
  for (; list.first < n_items && dg_writing_goes_on (writing); list.first = list.next)
    {
      dg_run_together (write_helper_items, write_own_items, &list, n_items - list.first);
      GString *written = list.texts[1];
      list.texts[1] = list.texts[0];
      list.texts[0] = written;
    }
  fwrite (list.texts[1]->str, 1, list.texts[1]->len, writing->stream);
}
