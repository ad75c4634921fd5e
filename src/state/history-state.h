/* All that decides a history, as plain values: what the command line parses and a workspace saves.
 * Paths are in the file system's encoding. */
#pragma once

#include "analysis/deltas.h"
#include "state/request.h"

typedef struct
{
  /* Never empty. It is what the entry is known by. */
  DgInput input;
  /* The user's name for it, or NULL for one made from its first path. */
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

  /* The input of the pinned entry. It is empty for none. */
  DgInput baseline;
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
void dg_history_state_append (DgHistoryState *state, const DgInput *input, const char *label);
/* The first entry with @input, or DG_NO_ID. */
guint32 dg_history_state_find (const DgHistoryState *state, const DgInput *input);
void dg_history_state_move (DgHistoryState *state, guint32 from, guint32 to);
/* Oldest first by @times, which has one for each entry, or is NULL. Ties go by their labels in
 * natural order. */
void dg_history_state_sort (DgHistoryState *state, const gint64 *times);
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

static inline const DgInput *
dg_history_state_get_input (const DgHistoryState *state, guint32 index)
{
  return &dg_history_state_get_entry (state, index)->input;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgHistoryState, dg_history_state_free)
