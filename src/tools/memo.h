/* Lets the threads of one job share answers that are slow to get and cannot change while it runs,
 * such as those of git. In a thread that uses no memo, nothing is found and nothing kept. */
#pragma once

#include <glib-object.h>

typedef struct DgMemo DgMemo;

DgMemo *dg_memo_new (void);
void dg_memo_free (DgMemo *memo);
/* For the calling thread, until it gives NULL. */
void dg_memo_use (DgMemo *memo);

/* A question is of a @kind and has parts. NULL without a memo, which the other functions take. */
GString *dg_memo_question_new (const char *kind);
void dg_memo_question_add (GString *question, const char *part, gssize length);
/* The answer, which the memo owns, or NULL. */
gpointer dg_memo_find (const GString *question);
/* Takes a reference with @ref, unless about @size more bytes would be too many. */
void dg_memo_keep (const GString *question, gpointer answer, gsize size, GBoxedCopyFunc ref,
                   GDestroyNotify unref);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgMemo, dg_memo_free)
