/* What the files of DgProjectPage share. */
#pragma once

#include "app/history/history-page.h"
#include "app/project/project-form.h"
#include "app/project/project-page.h"
#include "app/project/project-task.h"
#include "app/project/revision-picker.h"
#include "app/record/run-view.h"

struct _DgProjectPage
{
  DgTab parent_instance;

  GtkStack *root;
  AdwStatusPage *failure;
  GtkWidget *content;
  GtkScrolledWindow *bar;
  GtkWidget *revision_tools;
  DgRevisionPicker *before;
  DgRevisionPicker *after;
  GtkWidget *compare_button;
  GtkWidget *stop_button;
  GtkWidget *resume_button;
  DgRunView *run;
  GtkStack *stack;
  DgProjectForm *form;
  GtkStackPage *output_page;
  GtkStackPage *history_page;
  GtkBox *history_box;

  char *folder;
  char *title;
  /* What the project file held when it was last read or saved; NULL before that. */
  DgProject *stored;
  /* The file has commands that the user has not agreed to run. */
  gboolean needs_consent;
  /* The task that is under way or was last, and the one that waits for the file to be read. */
  DgTaskKind task;
  DgTaskKind next_task;
  /* The commands and the benchmark of that task, as text. */
  char *commands;
  /* As in DgProjectTask. */
  GAsyncQueue *histories;
  /* Fires when the page goes. */
  GCancellable *cancellable;

  /* NULL while there are no points. */
  DgHistoryPage *history;
  /* The points are attempts, whose names and baseline are stored. */
  gboolean shows_attempts;
  DgInput stored_baseline;
  /* The points to select once they are loaded, or NULL. */
  DgRequest *wanted_span;
};

/* project-work.c. It reads the project file, and then asks what it must and starts @task. */
void dg_project_page_start (DgProjectPage *self, DgTaskKind task);
void dg_project_page_init_work (DgProjectPage *self);

/* project-history.c. It copies @points and @span, either of which may be NULL. */
void dg_project_page_show_points (DgProjectPage *self, const DgHistoryState *points,
                                  const DgRequest *span);
