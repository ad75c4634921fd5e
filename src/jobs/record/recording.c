#include "jobs/record/recording.h"

#include "jobs/job.h"

#define MOST_PENDING_BYTES 32768
/* A text view lays out a line as a whole. */
#define MOST_LINE_BYTES 1000
#define ESCAPE '\x1b'

typedef enum
{
  IN_TEXT,
  AFTER_ESCAPE,
  IN_CONTROL_SEQUENCE,
  AFTER_RETURN,
} State;

struct DgRecording
{
  const DgRecordingJob *job;
  gpointer input;

  GMutex lock;
  char *status;
  double fraction;
  gboolean has_output;
  GString *pending;
  State state;
  gsize line_length;
};

static void
clear_recording (gpointer data)
{
  DgRecording *recording = data;
  recording->job->free_input (recording->input);
  g_free (recording->status);
  g_string_free (recording->pending, TRUE);
  g_mutex_clear (&recording->lock);
}

void
dg_recording_unref (DgRecording *recording)
{
  g_atomic_rc_box_release_full (recording, clear_recording);
}

gconstpointer
dg_recording_get_input (const DgRecording *recording)
{
  return recording->input;
}

static gboolean
continues_character (char byte)
{
  return ((guchar) byte & 0xc0) == 0x80;
}

static void
end_line (DgRecording *recording)
{
  g_string_append_c (recording->pending, '\n');
  recording->line_length = 0;
}

static void
add_byte (DgRecording *recording, char byte)
{
  const State state = recording->state;
  recording->state = IN_TEXT;
  if (state == AFTER_ESCAPE)
    recording->state = byte == '[' ? IN_CONTROL_SEQUENCE : IN_TEXT;
  else if (state == IN_CONTROL_SEQUENCE)
    recording->state = byte >= ' ' && byte < '@' ? IN_CONTROL_SEQUENCE : IN_TEXT;
  else if (byte == ESCAPE)
    recording->state = AFTER_ESCAPE;
  else if (byte == '\r')
    recording->state = AFTER_RETURN;
  else if (byte == '\n')
    end_line (recording);
  else if (byte == '\t' || !g_ascii_iscntrl (byte))
    {
      const gsize longest = MOST_LINE_BYTES + (continues_character (byte) ? 3 : 0);
      if (recording->line_length >= longest ||
          (state == AFTER_RETURN && recording->line_length > 0))
        end_line (recording);
      g_string_append_c (recording->pending, byte);
      recording->line_length++;
    }
}

void
dg_recording_add_output (const char *bytes, gsize length, gpointer data)
{
  DgRecording *recording = data;
  g_mutex_lock (&recording->lock);
  for (gsize i = 0; i < length; i++)
    add_byte (recording, bytes[i]);
  if (recording->pending->len > MOST_PENDING_BYTES)
    {
      g_string_erase (recording->pending, 0,
                      (gssize) recording->pending->len - MOST_PENDING_BYTES / 2);
      g_string_prepend (recording->pending, "\n…\n");
    }
  g_mutex_unlock (&recording->lock);
}

void
dg_recording_begin_step (DgRecording *recording, const char *status, double fraction,
                         const char *command)
{
  g_mutex_lock (&recording->lock);
  g_free (recording->status);
  recording->status = g_strdup (status);
  recording->fraction = fraction;
  recording->state = IN_TEXT;
  if (recording->line_length > 0)
    end_line (recording);
  if (command != NULL)
    g_string_append_printf (recording->pending, "%s$ %s\n", recording->has_output ? "\n" : "",
                            command);
  recording->has_output |= command != NULL;
  g_mutex_unlock (&recording->lock);
}

static gpointer
run (gpointer data, GCancellable *cancellable, GError **error)
{
  DgRecording *recording = data;
  return recording->job->run (recording->input, recording, cancellable, error);
}

DgRecording *
dg_recording_start (const DgRecordingJob *job, gpointer input, GCancellable *cancellable,
                    GAsyncReadyCallback callback, gpointer user_data)
{
  DgRecording *recording = g_atomic_rc_box_new0 (DgRecording);
  g_mutex_init (&recording->lock);
  recording->job = job;
  recording->input = input;
  recording->pending = g_string_new ("");
  dg_job_start (run, g_atomic_rc_box_acquire (recording), (GDestroyNotify) dg_recording_unref,
                job->free_result, cancellable, callback, user_data);
  return recording;
}

char *
dg_recording_dup_status (DgRecording *recording, double *fraction)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&recording->lock);
  *fraction = recording->fraction;
  return g_strdup (recording->status);
}

char *
dg_recording_take_output (DgRecording *recording)
{
  g_mutex_lock (&recording->lock);
  GString *pending = recording->pending;
  /* A character whose end has not arrived waits for it. */
  gsize length = pending->len;
  const char *last = g_utf8_find_prev_char (pending->str, pending->str + length);
  if (last != NULL &&
      g_utf8_get_char_validated (last, pending->str + length - last) == (gunichar) -2)
    length = (gsize) (last - pending->str);
  char *text = g_utf8_make_valid (pending->str, (gssize) length);
  g_string_erase (pending, 0, (gssize) length);
  g_mutex_unlock (&recording->lock);
  return text;
}
