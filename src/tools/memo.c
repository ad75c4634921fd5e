#include "tools/memo.h"

#include <string.h>

#define MOST_BYTES ((gsize) 64 << 20)

struct DgMemo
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

static _Thread_local DgMemo *current;

static void
free_answer (gpointer data)
{
  Answer *answer = data;
  answer->unref (answer->value);
  g_free (answer);
}

DgMemo *
dg_memo_new (void)
{
  DgMemo *memo = g_new0 (DgMemo, 1);
  g_mutex_init (&memo->lock);
  memo->answers = g_hash_table_new_full (g_bytes_hash, g_bytes_equal,
                                         (GDestroyNotify) g_bytes_unref, free_answer);
  return memo;
}

void
dg_memo_free (DgMemo *memo)
{
  g_hash_table_unref (memo->answers);
  g_mutex_clear (&memo->lock);
  g_free (memo);
}

void
dg_memo_use (DgMemo *memo)
{
  current = memo;
}

GString *
dg_memo_question_new (const char *kind)
{
  return current != NULL ? g_string_new (kind) : NULL;
}

void
dg_memo_question_add (GString *question, const char *part, gssize length)
{
  if (question == NULL)
    return;
  length = length < 0 ? (gssize) strlen (part) : length;
  g_string_append_printf (question, " %" G_GSSIZE_FORMAT ":", length);
  g_string_append_len (question, part, length);
}

gpointer
dg_memo_find (const GString *question)
{
  if (question == NULL)
    return NULL;
  g_autoptr (GBytes) key = g_bytes_new_static (question->str, question->len);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&current->lock);
  const Answer *answer = g_hash_table_lookup (current->answers, key);
  return answer != NULL ? answer->value : NULL;
}

void
dg_memo_keep (const GString *question, gpointer answer, gsize size, GBoxedCopyFunc ref,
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
