#include "cli/progress-bar.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#define BAR_COLUMNS 30
#define BAR_FIRST_DELAY (400 * G_TIME_SPAN_MILLISECOND)
#define BAR_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define CLEAR_LINE "\r\033[K"

static void
draw_bar (const DgProgress *progress)
{
  const double fraction = dg_progress_get_fraction (progress);
  if (dg_progress_get_stage (progress) == DG_STAGE_COMPARING)
    fprintf (stderr, CLEAR_LINE "%s", _ ("Comparing…"));
  else if (fraction < 0)
    fprintf (stderr, CLEAR_LINE "%s", _ ("Reading…"));
  else
    {
      g_autoptr (GString) bar = g_string_new (NULL);
      for (int i = 0; i < BAR_COLUMNS; i++)
        g_string_append (bar, i < fraction * BAR_COLUMNS ? "█" : "░");
      fprintf (stderr, CLEAR_LINE "%s %s %3.0f%%", _ ("Reading…"), bar->str, fraction * 100);
    }
}

static gpointer
run_bar (gpointer data)
{
  const DgProgressBar *bar = data;
  if (g_async_queue_timeout_pop (bar->stop, BAR_FIRST_DELAY) != NULL)
    return NULL;
  do
    draw_bar (bar->progress);
  while (g_async_queue_timeout_pop (bar->stop, BAR_INTERVAL) == NULL);
  fputs (CLEAR_LINE, stderr);
  return NULL;
}

DgProgressBar *
dg_progress_bar_new (void)
{
  DgProgressBar *bar = g_new0 (DgProgressBar, 1);
  if (isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0)
    {
      bar->progress = dg_progress_new ();
      bar->stop = g_async_queue_new ();
      bar->thread = g_thread_new ("progress", run_bar, bar);
    }
  return bar;
}

void
dg_progress_bar_free (DgProgressBar *bar)
{
  if (bar->thread != NULL)
    {
      g_async_queue_push (bar->stop, bar);
      g_thread_join (bar->thread);
      g_async_queue_unref (bar->stop);
      dg_progress_unref (bar->progress);
    }
  g_free (bar);
}
