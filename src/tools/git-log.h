/* The commits of a checkout. These functions block, and change nothing. */
#pragma once

#include <gio/gio.h>

#include "model/commit.h"

/* @revision is in any of git's spellings. */
DgCommit *dg_git_find_commit (const char *checkout, const char *revision, GCancellable *cancellable,
                              GError **error);
DgCommit *dg_git_find_merge_base (const char *checkout, const DgCommit *one, const DgCommit *other,
                                  GCancellable *cancellable, GError **error);
/* Of DgCommit, each a parent of the next, from the merge base of the two to @last. It keeps to
 * first parents where it can. */
GPtrArray *dg_git_list_line (const char *checkout, const DgCommit *first, const DgCommit *last,
                             GCancellable *cancellable, GError **error);

typedef enum
{
  DG_CHOICE_BRANCH,
  DG_CHOICE_TAG,
  DG_CHOICE_COMMIT,
} DgChoiceKind;

/* A revision to offer. */
typedef struct
{
  DgChoiceKind kind;
  /* A short id for a commit. It is not yet safe to show. */
  char *name;
  /* It has no tree and no parents. */
  DgCommit *commit;
} DgRevisionChoice;

/* Of DgRevisionChoice: the newest branches, tags and commits of HEAD, up to @most of each. */
GArray *dg_git_list_choices (const char *checkout, guint most, GCancellable *cancellable,
                             GError **error);

/* Splits "A..B" or "A...B", of which an end that is left out is NULL. FALSE for no range. */
gboolean dg_git_split_range (const char *text, char **first, char **last, gboolean *from_base);
