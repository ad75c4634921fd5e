/* Lets the threads of one job share answers that are slow to get and cannot change while it runs,
 * such as those of git. In a thread that shares none, nothing is found and nothing kept. */
#pragma once

#include <glib-object.h>

typedef struct DgAnswers DgAnswers;

DgAnswers *dg_answers_new (void);
void dg_answers_free (DgAnswers *shared);
/* For the calling thread, until it gives NULL. */
void dg_answers_use (DgAnswers *shared);

/* A question is of a @kind and has parts. NULL where none are shared, which the other functions
 * take. */
GString *dg_answers_question_new (const char *kind);
void dg_answers_question_add (GString *question, const char *part, gssize length);
/* The answer, which is borrowed, or NULL. */
gpointer dg_answers_find (const GString *question);
/* Takes a reference with @ref, unless about @size more bytes would be too many. */
void dg_answers_keep (const GString *question, gpointer answer, gsize size, GBoxedCopyFunc ref,
                      GDestroyNotify unref);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgAnswers, dg_answers_free)
