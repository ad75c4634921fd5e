#include "app/parts/part-list.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/position-list.h"
#include "jobs/job.h"
#include "model/plain-text.h"
#include "report/number-text.h"

#define MAX_TEXT_CHARS 400
#define MAX_MENU_THREADS 100

struct _DgPartList
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *message;
  GtkLabel *summary;
  GtkMenuButton *one_thread;
  GtkWidget *all;
  GtkWidget *none;
  GtkListView *view;

  DgPositionList *positions;
  /* NULL while a message is shown. */
  DgProfile *profile;
  DgSharedEvent *events;
  guint32 n_events;
  const DgSharedEvent *event;
  /* Per part. */
  guint8 *chosen;
  guint32 n_chosen;
  /* The sum of the sizes of the parts' costs: a full bar. */
  DgCost magnitude;
  gboolean has_processes;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (DgPartList, dg_part_list, ADW_TYPE_BIN)

/* The places in a row's grid. */
enum
{
  CHECK_COLUMN,
  NAME_COLUMN,
  COST_COLUMN,
};

static guint32
count_parts (DgPartList *self)
{
  return self->profile != NULL ? self->profile->n_parts : 0;
}

static DgCost
get_cost (DgPartList *self, guint32 part)
{
  return dg_formula_apply (&self->event->formula[DG_BEFORE],
                           dg_profile_costs (self->profile, self->profile->part_costs, part));
}

static void
add_number (GString *name, const char *format, gint64 number)
{
  if (number == 0)
    return;
  g_autofree char *digits = g_strdup_printf ("%" G_GINT64_FORMAT, number);
  g_string_append (name, name->len > 0 ? " · " : "");
  g_string_append_printf (name, format, digits);
}

static char *
name_part (DgPartList *self, guint32 index)
{
  const DgPart *part = &self->profile->parts[index];
  GString *name = g_string_new (NULL);
  if (self->profile->traits->has_snapshots)
    {
      g_string_printf (name, _ ("Snapshot %u"), (guint) part->dump);
      return g_string_free (name, FALSE);
    }
  add_number (name, _ ("Process %s"), self->has_processes ? part->pid : 0);
  add_number (name, _ ("Dump %s"), part->dump);
  add_number (name, _ ("Thread %s"), part->thread);
  add_number (name, _ ("Part %s"), name->len == 0 ? index + 1 : 0);
  return g_string_free (name, FALSE);
}

static void
refresh (DgPartList *self)
{
  const guint32 n_parts = count_parts (self);
  DgCost total = 0;
  DgCost chosen = 0;
  self->n_chosen = 0;
  for (guint32 part = 0; part < n_parts; part++)
    {
      total = dg_cost_add (total, get_cost (self, part));
      chosen = dg_cost_add (chosen, self->chosen[part] ? get_cost (self, part) : 0);
      self->n_chosen += self->chosen[part];
    }
  g_autofree char *event = dg_plain_text (self->event->label, MAX_TEXT_CHARS);
  /* Translators: "2 of 3 chosen · Instructions: 5 M of 8 M" */
  g_autofree char *summary =
      g_strdup_printf (_ ("%u of %u chosen · %s: %s of %s"), self->n_chosen, n_parts, event,
                       dg_text_cost (chosen, self->event, DG_TEXT_COMPACT).text,
                       dg_text_cost (total, self->event, DG_TEXT_COMPACT).text);
  const gboolean adds_up = !self->profile->traits->has_snapshots;
  gtk_label_set_text (self->summary, !adds_up             ? _ ("Choose one snapshot of the heap")
                                     : self->n_chosen > 0 ? summary
                                                          : _ ("Choose at least one"));
  gtk_widget_set_visible (self->all, adds_up && n_parts > 1);
  gtk_widget_set_visible (self->none, adds_up && n_parts > 1);
  dg_position_list_update (self->positions, n_parts);
}

static void
report_choice (DgPartList *self)
{
  refresh (self);
  g_signal_emit_by_name (self, "changed");
}

static void
on_row_activated (DgPartList *self, guint position)
{
  if (self->updating || position >= count_parts (self))
    return;
  if (self->profile->traits->has_snapshots)
    memset (self->chosen, FALSE, count_parts (self));
  self->chosen[position] = !self->chosen[position];
  report_choice (self);
}

static void
on_toggled (DgPartList *self, GtkWidget *check)
{
  on_row_activated (self, dg_position_list_locate_cell (gtk_widget_get_parent (check)));
}

static void
on_all_or_none (DgPartList *self, GtkWidget *button)
{
  memset (self->chosen, button == self->all, count_parts (self));
  report_choice (self);
}

static void
choose_thread (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *thread)
{
  DgPartList *self = DG_PART_LIST (widget);
  for (guint32 part = 0; part < count_parts (self); part++)
    self->chosen[part] = self->profile->parts[part].thread == g_variant_get_int64 (thread);
  report_choice (self);
}

/* The menu only helps where a thread has several parts. */
static void
offer_threads (DgPartList *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);
  for (guint32 part = 0; part < count_parts (self) && g_hash_table_size (seen) < MAX_MENU_THREADS;
       part++)
    {
      gint64 *thread = &self->profile->parts[part].thread;
      if (*thread == 0 || !g_hash_table_add (seen, thread))
        continue;
      g_autoptr (GString) label = g_string_new (NULL);
      add_number (label, _ ("Only Thread %s"), *thread);
      g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "parts.choose-thread", "x", *thread);
      g_menu_append_item (menu, item);
    }
  const guint n_threads = g_hash_table_size (seen);
  gtk_menu_button_set_menu_model (self->one_thread, G_MENU_MODEL (menu));
  gtk_widget_set_visible (GTK_WIDGET (self->one_thread),
                          n_threads > 1 && n_threads < count_parts (self));
}

static GtkWidget *
create_row (gpointer owner, guint column G_GNUC_UNUSED)
{
  GtkGrid *row = g_object_new (GTK_TYPE_GRID, "column-spacing", 10, "row-spacing", 2, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), owner);
  gtk_grid_attach (row, check, CHECK_COLUMN, 0, 1, 2);
  for (int line = 0; line < 2; line++)
    gtk_grid_attach (row,
                     g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL),
                     NAME_COLUMN, line, 1, 1);
  gtk_widget_set_css_classes (gtk_grid_get_child_at (row, NAME_COLUMN, 1),
                              (const char *[]){ "caption", "dim-label", NULL });
  gtk_grid_attach (row,
                   g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "css-classes",
                                 (const char *[]){ "numeric", NULL }, NULL),
                   COST_COLUMN, 0, 1, 1);
  gtk_grid_attach (row,
                   g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER,
                                 "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
                   COST_COLUMN, 1, 1, 1);
  return GTK_WIDGET (row);
}

static void
fill_row (gpointer owner, guint column G_GNUC_UNUSED, GtkWidget *cell, guint position)
{
  DgPartList *self = owner;
  const DgPart *part = &self->profile->parts[position];
  const DgCost cost = get_cost (self, position);
  const char *about =
      part->trigger != NULL && part->trigger[0] != '\0' ? part->trigger : part->command;
  g_autofree char *name = name_part (self, position);
  g_autofree char *detail = dg_plain_text (about != NULL ? about : "", MAX_TEXT_CHARS);
  GtkGrid *row = GTK_GRID (cell);
  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (row, NAME_COLUMN, 0)), name);
  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (row, NAME_COLUMN, 1)), detail);
  gtk_widget_set_tooltip_text (gtk_grid_get_child_at (row, NAME_COLUMN, 1), detail);
  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (row, COST_COLUMN, 0)),
                      dg_text_cost (cost, self->event, DG_TEXT_COMPACT).text);
  gtk_widget_set_tooltip_text (gtk_grid_get_child_at (row, COST_COLUMN, 0),
                               dg_text_cost (cost, self->event, DG_TEXT_EXACT).text);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (gtk_grid_get_child_at (row, COST_COLUMN, 1)),
                                 fabs ((double) cost) / (double) MAX (self->magnitude, 1));

  GtkWidget *check = gtk_grid_get_child_at (row, CHECK_COLUMN, 0);
  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  self->updating = TRUE;
  gtk_check_button_set_active (GTK_CHECK_BUTTON (check), self->chosen[position]);
  self->updating = FALSE;
}

static void
drop_profile (DgPartList *self)
{
  if (self->profile == NULL)
    return;
  dg_position_list_update (self->positions, 0);
  dg_shared_events_free (self->events, self->n_events);
  g_clear_pointer (&self->chosen, g_free);
  dg_job_release (g_steal_pointer (&self->profile), (GDestroyNotify) dg_profile_unref);
}

void
dg_part_list_show_message (DgPartList *self, const char *message)
{
  drop_profile (self);
  g_autofree char *text = dg_plain_text (message, MAX_TEXT_CHARS);
  gtk_label_set_text (self->message, text);
  gtk_stack_set_visible_child_name (self->stack, "message");
}

void
dg_part_list_show_profile (DgPartList *self, const DgProfile *profile, const DgReadFilter *filter,
                           const char *event)
{
  if (profile->n_parts == 0 || profile->n_events == 0)
    {
      dg_part_list_show_message (self, _ ("This profile has no parts to choose from."));
      return;
    }
  drop_profile (self);
  self->profile = dg_profile_ref (profile);
  self->events = dg_shared_events_new (profile, profile, &self->n_events);
  self->event = &self->events[0];
  for (guint32 i = 0; i < self->n_events; i++)
    if (g_strcmp0 (self->events[i].name, event) == 0)
      self->event = &self->events[i];

  self->chosen = g_new0 (guint8, profile->n_parts);
  self->magnitude = 0;
  self->has_processes = FALSE;
  for (guint32 part = 0; part < profile->n_parts; part++)
    {
      const DgCost cost = get_cost (self, part);
      self->chosen[part] = filter->n_parts == 0 &&
                           (profile->parts[part].included || !profile->traits->has_snapshots);
      self->magnitude = dg_cost_add (self->magnitude, ABS (cost));
      self->has_processes |= profile->parts[part].pid != profile->parts[0].pid;
    }
  for (guint32 i = 0; i < filter->n_parts && filter->parts[i] < profile->n_parts; i++)
    self->chosen[filter->parts[i]] = TRUE;
  offer_threads (self);
  refresh (self);
  gtk_stack_set_visible_child_name (self->stack, "parts");
}

gboolean
dg_part_list_is_none_chosen (DgPartList *self)
{
  return self->profile != NULL && self->n_chosen == 0;
}

void
dg_part_list_fill_filter (DgPartList *self, DgReadFilter *filter)
{
  g_clear_pointer (&filter->parts, g_free);
  filter->n_parts = 0;
  if (self->n_chosen == count_parts (self))
    return;
  filter->parts = g_new (guint32, self->n_chosen);
  for (guint32 part = 0; part < count_parts (self); part++)
    if (self->chosen[part])
      filter->parts[filter->n_parts++] = part;
}

static void
dg_part_list_dispose (GObject *object)
{
  drop_profile (DG_PART_LIST (object));
  G_OBJECT_CLASS (dg_part_list_parent_class)->dispose (object);
}

static void
dg_part_list_class_init (DgPartListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_part_list_dispose;
  g_signal_new ("changed", DG_TYPE_PART_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/parts/part-list.ui");
  gtk_widget_class_bind_template_child (widget_class, DgPartList, stack);
  gtk_widget_class_bind_template_child (widget_class, DgPartList, message);
  gtk_widget_class_bind_template_child (widget_class, DgPartList, summary);
  gtk_widget_class_bind_template_child (widget_class, DgPartList, all);
  gtk_widget_class_bind_template_child (widget_class, DgPartList, one_thread);
  gtk_widget_class_install_action (widget_class, "parts.choose-thread", "x", choose_thread);
  gtk_widget_class_bind_template_child (widget_class, DgPartList, none);
  gtk_widget_class_bind_template_child (widget_class, DgPartList, view);
  gtk_widget_class_bind_template_callback (widget_class, on_all_or_none);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
dg_part_list_init (DgPartList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const DgCellFuncs funcs = { create_row, fill_row, NULL };
  self->positions = dg_position_list_attach (self->view, &funcs, self);
}
