/* A git commit, or a snapshot of the working tree. Immutable and reference-counted. */
#pragma once

#include <glib.h>

#define DG_SHORT_ID_CHARS 8

typedef struct
{
  /* Full ids. */
  char *id;
  char *tree;
  GStrv parents;
  /* Safe to show. A snapshot has the name of its attempt here. */
  char *subject;
  /* In seconds since 1970. */
  gint64 time;
  /* Only the scratch clone has it. */
  gboolean is_snapshot;
} DgCommit;

/* Copies @values. */
DgCommit *dg_commit_new (const DgCommit *values);
DgCommit *dg_commit_ref (const DgCommit *commit);
void dg_commit_unref (DgCommit *commit);
/* An empty array that owns its commits. */
GPtrArray *dg_commit_list_new (void);

/* "1a2b3c4d", or the name of a snapshot. */
char *dg_commit_dup_name (const DgCommit *commit);
/* "2024-05-01 Hash the whole key"; NULL for a snapshot. */
char *dg_commit_dup_detail (const DgCommit *commit);
/* "1a2b3c4d 2024-05-01 Hash the whole key", or the name of a snapshot. */
char *dg_commit_dup_label (const DgCommit *commit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgCommit, dg_commit_unref)
