#include "tools/answers.h"

#include <string.h>

#define MOST_BYTES ((gsize) 64 << 20)

struct DgAnswers
{
  GMutex lock;
  /* From the GBytes of a question to its Answer. */
  GHashTable *answers;
  gsize size;
};

typedef struct
{
  gpointer value;
  GDestroyNotify unref;
} Answer;

static _Thread_local DgAnswers *current;

static void
free_answer (gpointer data)
{
  Answer *answer = data;
  answer->unref (answer->value);
  g_free (answer);
}

DgAnswers *
dg_answers_new (void)
{
  DgAnswers *shared = g_new0 (DgAnswers, 1);
  g_mutex_init (&shared->lock);
  shared->answers = g_hash_table_new_full (g_bytes_hash, g_bytes_equal,
                                           (GDestroyNotify) g_bytes_unref, free_answer);
  return shared;
}

void
dg_answers_free (DgAnswers *shared)
{
  g_hash_table_unref (shared->answers);
  g_mutex_clear (&shared->lock);
  g_free (shared);
}

void
dg_answers_use (DgAnswers *shared)
{
  current = shared;
}

GString *
dg_answers_question_new (const char *kind)
{
  return current != NULL ? g_string_new (kind) : NULL;
}

void
dg_answers_question_add (GString *question, const char *part, gssize length)
{
  if (question == NULL)
    return;
  length = length < 0 ? (gssize) strlen (part) : length;
  g_string_append_printf (question, " %" G_GSSIZE_FORMAT ":", length);
  g_string_append_len (question, part, length);
}

gpointer
dg_answers_find (const GString *question)
{
  if (question == NULL)
    return NULL;
  g_autoptr (GBytes) key = g_bytes_new_static (question->str, question->len);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&current->lock);
  const Answer *answer = g_hash_table_lookup (current->answers, key);
  return answer != NULL ? answer->value : NULL;
}

void
dg_answers_keep (const GString *question, gpointer answer, gsize size, GBoxedCopyFunc ref,
                 GDestroyNotify unref)
{
  if (question == NULL || answer == NULL)
    return;
  g_autoptr (GBytes) key = g_bytes_new (question->str, question->len);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&current->lock);
  if (current->size + question->len + size > MOST_BYTES ||
      g_hash_table_contains (current->answers, key))
    return;
  current->size += question->len + size;
  const Answer kept = { ref (answer), unref };
  g_hash_table_insert (current->answers, g_steal_pointer (&key), g_memdup2 (&kept, sizeof kept));
}
