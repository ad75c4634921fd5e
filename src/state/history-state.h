/* All that decides a history, as plain values: what the command line parses and a workspace saves.
 * Paths are in the file system's encoding. */
#pragma once

#include "analysis/deltas.h"

typedef struct
{
  char *path;
  /* The user's name for it, or NULL for one made from the path. */
  char *label;
} DgHistoryEntry;

typedef struct
{
  /* Of DgHistoryEntry, oldest first. Never NULL; it frees what it drops. */
  GArray *entries;

  /* Its profiles are appended to the entries. NULL for none. */
  char *folder;
  /* The folder is not watched, and nothing more is taken from it. */
  gboolean paused;
  /* Profiles of the folder that the user took out, and that must not come back. NULL for none. */
  GStrv removed;

  /* The path of the pinned entry, or NULL. */
  char *baseline;
  /* Profiles compare against the baseline, and not against the previous one. */
  gboolean against_baseline;

  /* NULL for the default event. */
  char *event;
  DgMetric metric;
  DgMatchOptions match;
  /* The name of the function that is charted, or NULL for the total. */
  char *function;
} DgHistoryState;

DgHistoryState *dg_history_state_new (void);
DgHistoryState *dg_history_state_copy (const DgHistoryState *state);
void dg_history_state_free (DgHistoryState *state);

/* @label may be NULL. */
void dg_history_state_append (DgHistoryState *state, const char *path, const char *label);
/* The first entry with @path, or DG_NO_ID. @path may be NULL. */
guint32 dg_history_state_find (const DgHistoryState *state, const char *path);
void dg_history_state_move (DgHistoryState *state, guint32 from, guint32 to);
/* Oldest first by @times, which maps paths to gint64. Ties, and the entries that it lacks, go by
 * their labels in natural order. */
void dg_history_state_sort (DgHistoryState *state, GHashTable *times);
/* Also unpins the entry, and keeps the folder from adding it again. */
void dg_history_state_remove (DgHistoryState *state, guint32 index);

/* A name for each entry, safe to show: its label, or the part of its path that tells it apart. */
GStrv dg_history_state_make_labels (const DgHistoryState *state);

/* Translated plain text. */
char *dg_history_state_dup_title (const DgHistoryState *state);

static inline gboolean
dg_history_state_is_watching (const DgHistoryState *state)
{
  return state->folder != NULL && !state->paused;
}

static inline DgHistoryEntry *
dg_history_state_get_entry (const DgHistoryState *state, guint32 index)
{
  return &g_array_index (state->entries, DgHistoryEntry, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgHistoryState, dg_history_state_free)
