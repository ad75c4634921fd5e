/* Shared by document.c, which runs the requests, and document-selection.c. */
#pragma once

#include "app/comparison/document.h"
#include "app/comparison/visits.h"
#include "jobs/diff-state.h"

struct _DgDocument
{
  GObject parent_instance;

  /* What is shown. Until a request is done, it is the newest one, without a diff. */
  DgDiffState *current;
  /* The current diff with what the sources add to its findings, or NULL. */
  DgDiff *refined;
  /* What is running, or waits for the user to choose events. */
  DgDiffState *pending;
  /* Both are set while a request runs. */
  GCancellable *cancellable;
  DgProgress *progress;
  char *title;

  DgId selection;
  /* The name of what to select in the first diff, or NULL. */
  char *wanted;
  DgVisits visits;
  /* The finding whose path is shown, or DG_NO_ID. */
  guint32 finding;
  char *search;
};

/* Carries the selection and the visits over to @state, which is about to become the current one. */
void dg_document_follow_selection (DgDocument *self, const DgDiffState *state);
void dg_document_notify_selection (DgDocument *self);
