#include "app/compat/file-chooser.h"

#include <glib/gi18n.h>

#include "app/compat/message.h"

typedef struct
{
  GtkFileChooserNative *dialog;
  GWeakRef owner;
  DgChosenFunc func;
  gpointer data;
  GDestroyNotify free_data;
} Question;

static void
question_free (Question *question)
{
  if (question->free_data != NULL)
    question->free_data (question->data);
  g_weak_ref_clear (&question->owner);
  gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (question->dialog));
  g_object_unref (question->dialog);
  g_free (question);
}

GStrv
dg_files_get_paths (GtkWidget *owner, const GSList *files)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (const GSList *file = files; file != NULL; file = file->next)
    {
      if (g_file_peek_path (file->data) == NULL)
        {
          dg_show_message (
              owner, _ ("Not a Local File"),
              _ ("Deltagrind works with files on this computer or in a mounted folder."));
          return NULL;
        }
      g_strv_builder_add (paths, g_file_peek_path (file->data));
    }
  return files != NULL ? g_strv_builder_end (paths) : NULL;
}

static void
on_response (GtkFileChooser *chooser, int response, Question *question)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&question->owner);
  if (response == GTK_RESPONSE_ACCEPT && owner != NULL && gtk_widget_get_root (owner) != NULL)
    {
      g_autoptr (GListModel) chosen = gtk_file_chooser_get_files (chooser);
      g_autoslist (GFile) files = NULL;
      for (guint i = g_list_model_get_n_items (chosen); i-- > 0;)
        files = g_slist_prepend (files, g_list_model_get_item (chosen, i));
      g_auto (GStrv) paths = dg_files_get_paths (owner, files);
      if (paths != NULL)
        question->func (owner, (const char *const *) paths, question->data);
    }
  question_free (question);
}

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *pattern)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  gtk_file_filter_set_name (filter, name);
  gtk_file_filter_add_pattern (filter, pattern);
  gtk_file_chooser_add_filter (chooser, filter);
}

static GtkFileChooserNative *
create_dialog (GtkWindow *parent, const DgChooser *chooser)
{
  static const GtkFileChooserAction actions[] = {
    [DG_CHOOSE_FILES] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [DG_CHOOSE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    [DG_CHOOSE_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE,
  };
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (chooser->title, parent, actions[chooser->mode], NULL, NULL);
  GtkFileChooser *files = GTK_FILE_CHOOSER (dialog);

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_file_chooser_set_select_multiple (files, chooser->mode == DG_CHOOSE_FILES);
  if (chooser->folder != NULL)
    {
      g_autoptr (GFile) folder = g_file_new_for_path (chooser->folder);
      gtk_file_chooser_set_current_folder (files, folder, NULL);
    }
  if (chooser->mode == DG_CHOOSE_SAVE && chooser->name != NULL)
    gtk_file_chooser_set_current_name (files, chooser->name);
  if (chooser->filter_pattern != NULL)
    {
      add_filter (files, chooser->filter_name, chooser->filter_pattern);
      add_filter (files, _ ("All Files"), "*");
    }
  return dialog;
}

void
dg_choose (GtkWidget *owner, const DgChooser *chooser, DgChosenFunc func, gpointer data,
           GDestroyNotify free_data)
{
  Question *question = g_new (Question, 1);
  *question = (Question){
    .dialog = create_dialog (GTK_WINDOW (gtk_widget_get_root (owner)), chooser),
    .func = func,
    .data = data,
    .free_data = free_data,
  };
  g_weak_ref_init (&question->owner, owner);
  g_signal_connect (question->dialog, "response", G_CALLBACK (on_response), question);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (question->dialog));
}
