/* What a project's tab has done in a worker, and what comes back. */
#pragma once

#include "jobs/record/recording.h"
#include "report/number-text.h"
#include "state/history-state.h"
#include "state/project/project.h"

typedef enum
{
  DG_TASK_NONE,
  DG_TASK_COMPARE,
  DG_TASK_BISECT,
  DG_TASK_CHART,
  DG_TASK_ATTEMPT,
  /* The same, after forgetting the attempts so far. */
  DG_TASK_RESTART,
  DG_TASK_CLEAR,
} DgTaskKind;

/* Owns all that it points to. */
typedef struct
{
  DgTaskKind kind;
  /* The user has agreed to its commands. */
  DgProject *project;
  guint benchmark;
  /* NULL is the working tree, or HEAD at the end of a range. */
  char *revisions[DG_N_SIDES];
  /* The event and the function to follow. */
  DgHistoryState *settings;
  DgTextStyle style;
  /* Of DgHistoryState: the points so far, each time that there is a new one. */
  GAsyncQueue *histories;
} DgProjectTask;

/* Owns all that it points to. */
typedef struct
{
  /* Plain text: the answer, and then its details. */
  GStrv lines;
  /* Both may be NULL. The request has the two points that the answer is about. */
  DgHistoryState *history;
  DgRequest *request;
} DgTaskOutcome;

/* From a DgProjectTask to a DgTaskOutcome. */
extern const DgRecordingJob dg_project_task_job;
