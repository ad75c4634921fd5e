/* Linux can queue a new thread behind the one that made it although another core is idle, and was
 * measured to leave it there for up to 15 ms. That is longer than most steps of a comparison. So a
 * helper is born on the other cores, which GThread cannot ask for, and is then free to move. */
#include "model/helper-thread.h"

#include <locale.h>
#include <pthread.h>
#include <sched.h>

struct DgHelper
{
  pthread_t thread;
  DgHelperFunc func;
  gpointer data;
  locale_t locale;
  /* Empty if they are not known. */
  cpu_set_t cores;
};

static void *
run (void *data)
{
  const DgHelper *helper = data;
  if (CPU_COUNT (&helper->cores) > 1)
    sched_setaffinity (0, sizeof helper->cores, &helper->cores);
  uselocale (helper->locale);
  helper->func (helper->data);
  return NULL;
}

DgHelper *
dg_helper_start (DgHelperFunc func, gpointer data)
{
  g_autofree DgHelper *helper = g_new (DgHelper, 1);
  *helper = (DgHelper){ .func = func, .data = data, .locale = uselocale (NULL) };
  sched_getaffinity (0, sizeof helper->cores, &helper->cores);
  cpu_set_t others = helper->cores;
  CPU_CLR ((gsize) sched_getcpu (), &others);

  pthread_attr_t attributes;
  pthread_attr_init (&attributes);
  if (CPU_COUNT (&others) > 0)
    pthread_attr_setaffinity_np (&attributes, sizeof others, &others);
  const int code = pthread_create (&helper->thread, &attributes, run, helper);
  pthread_attr_destroy (&attributes);
  return code == 0 ? g_steal_pointer (&helper) : NULL;
}

void
dg_helper_join (DgHelper *helper)
{
  if (helper != NULL)
    pthread_join (helper->thread, NULL);
  g_free (helper);
}
