/* Shared by document.c, which runs the requests, document-selection.c and document-sources.c. */
#pragma once

#include "app/comparison/document.h"
#include "app/comparison/visits.h"
#include "jobs/diff-state.h"

struct _DgDocument
{
  GObject parent_instance;

  /* What is shown. Until a request is done, it is the newest one, without a diff. */
  DgDiffState *current;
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
  /* The finding whose cause is shown. DG_NO_ID only where there is none. */
  guint32 finding;
  char *search;

  DgSourceLocations sources;
  /* Until the user chooses, what is remembered stands in for an empty location. */
  gboolean sources_chosen;
  GCancellable *searching;
  /* What the sources add to the current diff, or NULL. */
  DgEditSearch *search_result;
};

/* Carries the selection and the visits over to @state, which is about to become the current one. */
void dg_document_follow_selection (DgDocument *self, const DgDiffState *state);
/* Makes the selection's finding the current one, or else @fallback. */
void dg_document_match_finding (DgDocument *self, guint32 fallback);

/* A location follows its profile when the sides change places in @comparison. */
void dg_document_follow_sources (DgDocument *self, const DgComparison *comparison);
void dg_document_search_sources (DgDocument *self);
