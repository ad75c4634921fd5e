#include "app/compat/message.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "model/plain-text.h"

/* A message may quote a line of a file; past this, the dialog would outgrow the screen. */
#define MAX_ERROR_CHARS 1000

typedef struct
{
  GWeakRef owner;
  DgAcceptedFunc func;
  gpointer data;
  GDestroyNotify free_data;
} Answer;

static AdwMessageDialog *
create_dialog (GtkWidget *owner, const char *heading, const char *body)
{
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (owner)), heading, body);
  gtk_window_set_title (GTK_WINDOW (dialog), heading);
  return ADW_MESSAGE_DIALOG (dialog);
}

void
dg_show_message (GtkWidget *owner, const char *heading, const char *body)
{
  AdwMessageDialog *dialog = create_dialog (owner, heading, body);
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

void
dg_show_error (GtkWidget *owner, const char *heading, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_autofree char *body = dg_plain_text (error->message, MAX_ERROR_CHARS);
  dg_show_message (owner, heading, body);
}

static void
answer_free (gpointer data, G_GNUC_UNUSED GClosure *closure)
{
  Answer *answer = data;
  if (answer->free_data != NULL)
    answer->free_data (answer->data);
  g_weak_ref_clear (&answer->owner);
  g_free (answer);
}

static void
on_accept (AdwMessageDialog *dialog, G_GNUC_UNUSED const char *response, Answer *answer)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&answer->owner);
  if (owner != NULL && gtk_widget_get_root (owner) != NULL)
    answer->func (owner, adw_message_dialog_get_extra_child (dialog), answer->data);
}

void
dg_ask (GtkWidget *owner, const DgQuestion *question, DgAcceptedFunc func, gpointer data,
        GDestroyNotify free_data)
{
  AdwMessageDialog *dialog = create_dialog (owner, question->heading, question->body);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "accept", question->accept,
                                    NULL);
  adw_message_dialog_set_response_appearance (
      dialog, "accept", question->destructive ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, question->destructive ? "close" : "accept");
  adw_message_dialog_set_extra_child (dialog, question->extra);

  Answer *answer = g_new (Answer, 1);
  *answer = (Answer){ .func = func, .data = data, .free_data = free_data };
  g_weak_ref_init (&answer->owner, owner);
  g_signal_connect_data (dialog, "response::accept", G_CALLBACK (on_accept), answer, answer_free,
                         G_CONNECT_DEFAULT);
  gtk_window_present (GTK_WINDOW (dialog));
  if (question->extra != NULL &&
      (gtk_widget_get_state_flags (question->extra) & GTK_STATE_FLAG_FOCUS_WITHIN) == 0)
    gtk_widget_child_focus (question->extra, GTK_DIR_TAB_FORWARD);
}

void
dg_question_set_acceptable (GtkWidget *extra, gboolean acceptable)
{
  GtkRoot *dialog = gtk_widget_get_root (extra);
  if (ADW_IS_MESSAGE_DIALOG (dialog))
    adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (dialog), "accept", acceptable);
}

void
dg_question_accept (GtkWidget *extra)
{
  GtkRoot *dialog = gtk_widget_get_root (extra);
  if (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (dialog), "accept"))
    gtk_widget_activate_default (extra);
}
