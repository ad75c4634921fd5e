/* How far a job is. Workers write to it and the interface polls it, so updates coalesce.
 * Reference-counted and thread-safe; every function but ref and unref takes NULL. */
#pragma once

#include <glib.h>

typedef struct DgProgress DgProgress;

typedef enum
{
  DG_STAGE_READING,
  DG_STAGE_COMPARING,
} DgStage;

DgProgress *dg_progress_new (void);
DgProgress *dg_progress_ref (DgProgress *progress);
void dg_progress_unref (DgProgress *progress);

#define DG_UNKNOWN_SIZE G_MAXUINT64

/* Both count bytes on disk. */
void dg_progress_expect (DgProgress *progress, guint64 bytes);
void dg_progress_advance (DgProgress *progress, guint64 bytes);
void dg_progress_set_stage (DgProgress *progress, DgStage stage);

/* From 0 to 1, or negative when the size is unknown, as for a pipe. */
double dg_progress_get_fraction (const DgProgress *progress);
DgStage dg_progress_get_stage (const DgProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgProgress, dg_progress_unref)
