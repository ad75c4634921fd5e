#include "cli/signal-watch.h"

#include <glib-unix.h>

static const int stop_signals[] = { SIGINT, SIGTERM, SIGHUP };

struct DgSignalWatch
{
  GCancellable *cancellable;
  GMainContext *context;
  GThread *thread;
};

static gboolean
on_signal (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

static gpointer
wait_for_signal (gpointer data)
{
  const DgSignalWatch *watch = data;
  while (!g_cancellable_is_cancelled (watch->cancellable))
    g_main_context_iteration (watch->context, TRUE);
  return NULL;
}

DgSignalWatch *
dg_signal_watch_new (GCancellable *cancellable)
{
  DgSignalWatch *watch = g_new0 (DgSignalWatch, 1);
  watch->cancellable = g_object_ref (cancellable);
  watch->context = g_main_context_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (stop_signals); i++)
    {
      g_autoptr (GSource) source = g_unix_signal_source_new (stop_signals[i]);
      g_source_set_callback (source, on_signal, watch->cancellable, NULL);
      g_source_attach (source, watch->context);
    }
  watch->thread = g_thread_new ("signals", wait_for_signal, watch);
  return watch;
}

void
dg_signal_watch_free (DgSignalWatch *watch)
{
  g_cancellable_cancel (watch->cancellable);
  g_main_context_wakeup (watch->context);
  g_thread_join (watch->thread);
  /* Its sources go with it, and the signals have their usual effect again. */
  g_main_context_unref (watch->context);
  g_object_unref (watch->cancellable);
  g_free (watch);
}
