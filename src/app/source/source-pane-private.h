/* What source-pane.c, which loads and shows, shares with source-pane-actions.c. */
#pragma once

#include "app/source/listing-view.h"
#include "app/source/source-pane.h"
#include "jobs/source/annotate-job.h"

struct _DgSourcePane
{
  AdwBin parent_instance;
  GtkStack *stack;
  GtkLabel *message;
  GtkWidget *notice_bar;
  GtkLabel *notice;
  GtkMenuButton *locate_button;
  GtkWidget *locate_hint;
  DgListingView *view;
  GtkLabel *whole_line;
  GtkMenuButton *options_button;
  GtkWidget *controls;
  GtkMenuButton *files_button;
  GtkLabel *file_label;
  GtkLabel *stop_label;
  GtkWidget *machine_code_button;

  DgDocument *document;
  GActionMap *actions;

  /* What is asked for. */
  guint32 file;
  GArray *opened_folds;
  gboolean out_of_date;
  guint load_source;
  /* NULL unless it is loading. */
  GCancellable *cancellable;
  guint busy_source;

  /* What is shown; both NULL under a message. */
  DgAnnotateResult *result;
  DgListing *listing;
  guint stop;
};

/* Loads what is asked for, as soon as the pane is visible. */
void dg_source_pane_reload (DgSourcePane *self);
/* Lists the loaded file anew, and stays on the line that the cursor is on. */
void dg_source_pane_relist (DgSourcePane *self);
gboolean dg_source_pane_can_show_whole_file (DgSourcePane *self);
void dg_source_pane_open_file (DgSourcePane *self, guint32 file);

void dg_source_pane_init_actions (DgSourcePane *self);
gboolean dg_source_pane_is_on (DgSourcePane *self, const char *action);
/* Makes the controls agree with what is shown. */
void dg_source_pane_update_controls (DgSourcePane *self);
void dg_source_pane_go_to_stop (DgSourcePane *self, guint stop);
