#include "cli/terminal.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "analysis/plain-text.h"

#define BAR_COLUMNS 30
#define BAR_FIRST_DELAY (400 * G_TIME_SPAN_MILLISECOND)
#define BAR_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define CLEAR_LINE "\r\033[K"

/* Red against cyan stays apart for colour-blind readers, and on light and dark terminals. */
static const char *const ink_codes[] = {
  [DG_INK_PLAIN] = NULL,  [DG_INK_BOLD] = "1",    [DG_INK_FAINT] = "2",
  [DG_INK_SLOWER] = "31", [DG_INK_FASTER] = "36",
};

void
dg_terminal_write (FILE *stream, gboolean colour, DgInk ink, const char *text)
{
  g_autofree char *plain = dg_plain_text (text, 0);
  if (colour && ink != DG_INK_PLAIN && *plain != '\0')
    fprintf (stream, "\033[%sm%s\033[m", ink_codes[ink], plain);
  else
    fputs (plain, stream);
}

gsize
dg_terminal_measure (const char *text)
{
  gsize columns = 0;
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      const gunichar c = g_utf8_get_char (text);
      if (!g_unichar_iszerowidth (c))
        columns += g_unichar_iswide (c) ? 2 : 1;
    }
  return columns;
}

void
dg_terminal_say (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  dg_terminal_write (stderr, FALSE, DG_INK_PLAIN, message);
  putc ('\n', stderr);
}

void
dg_terminal_warn (const DgWarnings *warnings)
{
  for (guint i = 0; i < warnings->n_messages; i++)
    dg_terminal_say (_ ("Warning: %s"), warnings->messages[i]);
}

struct DgProgressBar
{
  DgProgress *progress;
  GThread *thread;
  /* Anything pushed here stops the thread. */
  GAsyncQueue *stop;
};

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

DgProgress *
dg_progress_bar_get_progress (const DgProgressBar *bar)
{
  return bar->progress;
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
