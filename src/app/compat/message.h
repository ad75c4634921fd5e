/* Modal messages and questions over a widget's window. All text is plain, never markup.
 * AdwAlertDialog retires this, from libadwaita 1.5 on. */
#pragma once

#include <gtk/gtk.h>

void dg_show_message (GtkWidget *owner, const char *heading, const char *body);
/* Shows the message of @error, made safe to display. A cancelled operation shows nothing. */
void dg_show_error (GtkWidget *owner, const char *heading, const GError *error);

/* Borrows its strings. */
typedef struct
{
  const char *heading;
  /* May be NULL. */
  const char *body;
  /* The label of the button next to Cancel, with its mnemonic. */
  const char *accept;
  gboolean destructive;
  /* A floating widget to show under the body, such as an entry, or NULL. */
  GtkWidget *extra;
} DgQuestion;

/* For the extra widget of a question that is being asked: whether the user can accept it, and
 * accepting it on their behalf. */
void dg_question_set_acceptable (GtkWidget *extra, gboolean acceptable);
void dg_question_accept (GtkWidget *extra);

/* @extra is the question's. */
typedef void (*DgAcceptedFunc) (GtkWidget *owner, GtkWidget *extra, gpointer data);

/* @func runs only if the user accepts while @owner is still in a window; @free_data, which may be
 * NULL, runs in any case. */
void dg_ask (GtkWidget *owner, const DgQuestion *question, DgAcceptedFunc func, gpointer data,
             GDestroyNotify free_data);
