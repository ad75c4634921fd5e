#include "app/comparison/rules-form.h"

#include <glib/gi18n.h>

#include "analysis/matching/rewrite-rules.h"
#include "app/compat/message.h"
#include "app/widgets/typed-list.h"

struct _DgRulesForm
{
  GtkBox parent_instance;
  DgDocument *document;

  GtkTextView *function_rules;
  GtkTextView *file_rules;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE (DgRulesForm, dg_rules_form, GTK_TYPE_BOX)

static GStrv
read_rules (GtkTextView *view)
{
  g_autofree char *text = NULL;
  g_object_get (gtk_text_view_get_buffer (view), "text", &text, NULL);
  return dg_typed_list_split (text, "\n");
}

static gboolean
check_rules (GtkTextView *view, GError **error)
{
  g_auto (GStrv) lines = read_rules (view);
  g_autoptr (GArray) rules = dg_rewrite_rules_new ((const char *const *) lines, error);
  return rules != NULL;
}

static void
on_changed (DgRulesForm *self)
{
  g_autoptr (GError) error = NULL;
  const gboolean valid =
      check_rules (self->function_rules, &error) && check_rules (self->file_rules, &error);
  gtk_label_set_text (self->problem, valid ? "" : error->message);
  dg_question_set_acceptable (GTK_WIDGET (self), valid);
}

static void
write_rules (DgRulesForm *self, GtkTextView *view, GStrv rules)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  g_autofree char *text = dg_typed_list_join (rules, "\n");
  gtk_text_buffer_set_text (buffer, text, -1);
  g_signal_connect_object (buffer, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
}

static void
on_accepted (GtkWidget *owner G_GNUC_UNUSED, GtkWidget *extra, gpointer data G_GNUC_UNUSED)
{
  DgRulesForm *self = DG_RULES_FORM (extra);
  g_autoptr (DgRequest) request = dg_document_edit_request (self->document);
  g_strfreev (request->match.function_rules);
  g_strfreev (request->match.file_rules);
  request->match.function_rules = read_rules (self->function_rules);
  request->match.file_rules = read_rules (self->file_rules);
  dg_document_submit (self->document, request);
}

void
dg_rules_form_present (GtkWidget *owner, DgDocument *document)
{
  DgRulesForm *self = g_object_new (DG_TYPE_RULES_FORM, NULL);
  g_autoptr (DgRequest) request = dg_document_edit_request (document);
  self->document = dg_document_hold_for (document, self);
  write_rules (self, self->function_rules, request->match.function_rules);
  write_rules (self, self->file_rules, request->match.file_rules);
  const DgQuestion question = {
    .heading = _ ("Rewrite Rules"),
    .body = _ ("One rule a line, such as s/_v[0-9]+$//. They apply to both sides, in order, before "
               "functions are matched."),
    .accept = _ ("_Apply"),
    .extra = GTK_WIDGET (self),
  };
  dg_ask (owner, &question, on_accepted, NULL, NULL);
}

static void
dg_rules_form_class_init (DgRulesFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/rules-form.ui");
  gtk_widget_class_bind_template_child (widget_class, DgRulesForm, function_rules);
  gtk_widget_class_bind_template_child (widget_class, DgRulesForm, file_rules);
  gtk_widget_class_bind_template_child (widget_class, DgRulesForm, problem);
}

static void
dg_rules_form_init (DgRulesForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
