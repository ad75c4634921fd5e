/* Finds edits by what a profile knows: a line, a function or a call. */
#pragma once

#include "analysis/edits/edits.h"

/* A line in the body of an edit. */
typedef struct
{
  const DgEdit *edit;
  DgId id;
  guint32 index;
} DgEditLine;

/* The cost that one function has on the lines of one edit, or that one call has from them. */
typedef struct
{
  /* A row; or a call, counted on from the last row. */
  DgId owner;
  DgId edit;
  double costs[DG_N_SIDES];
  /* After minus Before, on the changed lines alone. */
  double on_changes;
} DgPresence;

typedef struct
{
  const DgSourceFiles *files;
  /* Of DgEdit. */
  GPtrArray *edits;
  /* From the name of an edited macro, type, constant or signature, or of a macro that uses one, to
   * its edit's id, plus one. */
  GHashTable *by_word;
  /* Of DgPresence, and their ids by owner. */
  GArray *presences;
  DgIdGroups presences_of_owner;

  /*< private >*/
  DgIdMap by_address;
  GArray *lines;
} DgEditIndex;

void dg_edit_index_init (DgEditIndex *index, const DgSourceFiles *files, const DgDeltas *deltas);
void dg_edit_index_clear (DgEditIndex *index);
/* NULL for a line that is in no edit. */
const DgEditLine *dg_edit_index_find_line (const DgEditIndex *index, DgSide side,
                                           const char *recorded, guint32 number);

static inline const DgEdit *
dg_edit_index_get (const DgEditIndex *index, DgId id)
{
  return g_ptr_array_index (index->edits, id);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgEditIndex, dg_edit_index_clear)
