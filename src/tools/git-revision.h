/* The files of one commit of a git checkout. These functions block. */
#pragma once

#include "jobs/source/path-index.h"

typedef struct
{
  char *checkout;
  char *commit;
  DgPathIndex *files;
} DgGitRevision;

/* The top of the checkout that holds @path, or NULL. */
char *dg_git_find_checkout (const char *path);

DgGitRevision *dg_git_revision_open (const char *checkout, const char *revision,
                                     GCancellable *cancellable, GError **error);
void dg_git_revision_free (DgGitRevision *revision);

/* @path is one of its files. */
GBytes *dg_git_revision_read (const DgGitRevision *revision, const char *path, gsize max_bytes,
                              GCancellable *cancellable, GError **error);
