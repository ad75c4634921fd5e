/* What matching gives: a row for each function, with the evidence for its pairing. */
#pragma once

#include "model/profile.h"
#include "model/side.h"

/* The pass that paired a row. */
typedef enum
{
  /* It is on one side only. */
  DG_PAIRED_NOT,
  DG_PAIRED_BY_NAME,
  DG_PAIRED_BY_NORMALISED_NAME,
  DG_PAIRED_BY_STRUCTURE,
  DG_PAIRED_BY_USER,
} DgPairing;

/* In more detail. */
typedef enum
{
  DG_REASON_NONE,
  DG_REASON_SAME_NAME,
  DG_REASON_SAME_ADDRESS,
  DG_REASON_SAME_NUMBER,
  DG_REASON_RULE,
  DG_REASON_DECORATION,
  DG_REASON_CPU_VARIANT,
  DG_REASON_NUMBER_OR_FOLDER,
  DG_REASON_SIGNATURE,
  DG_REASON_NAMESAKE,
  DG_REASON_NAMELESS,
  DG_REASON_ORDER,
  DG_REASON_RENAMED,
  DG_REASON_JOINED,
  DG_REASON_SPLIT,
} DgReason;

typedef struct
{
  /* A DgReason. */
  guint8 reason;
  guint8 by_place;
  guint8 same_calls;
  guint8 same_cost;
  guint32 n_shared_neighbours;
} DgEvidence;

/* Strings are never NULL: "" is unknown, or absent on that side. They belong to the matching or
 * to its profiles. */
typedef struct
{
  /* What a person would say: "Cart::total". After's, if it is there. */
  const char *name;
  const char *side_name[DG_N_SIDES];
  /* Demangled, with its parameters. */
  const char *full_name[DG_N_SIDES];
  /* The class, namespace or module, for grouping. */
  const char *scope;
  /* Of the main symbol; After's, if it is there. */
  const char *file;
  const char *object;
  gboolean present[DG_N_SIDES];
  DgPairing pairing;
  DgEvidence evidence;
  /* For a row on one side only: the caller that holds its cost on the other side, or DG_NO_ID. */
  DgId inlined_into;
} DgRow;

typedef struct
{
  DgRow *rows;
  guint32 n_rows;
  /* Every symbol has a row. */
  DgId *row_of_symbol[DG_N_SIDES];
  /* The rows' strings that are not the profiles' own: those that matching made, and those that
   * were read from an exported diff. Either may be NULL. */
  GStringChunk *made_strings;
  DgStringPool *strings;
  DgWarnings warnings;
} DgMatching;

/* The value of "match" in JSON and in a saved diff, or NULL for DG_PAIRED_NOT. */
static inline const char *
dg_pairing_get_id (DgPairing pairing)
{
  static const char *const ids[] = { NULL, "name", "normalised-name", "structure", "user" };
  return ids[pairing];
}

/* The side that speaks for a row: After, if it is there. */
static inline DgSide
dg_row_get_main_side (const DgRow *row)
{
  return row->present[DG_AFTER] ? DG_AFTER : DG_BEFORE;
}

static inline const char *
dg_row_get_full_name (const DgRow *row)
{
  return row->full_name[dg_row_get_main_side (row)];
}

/* Its file, or failing that its object. */
static inline const char *
dg_row_get_place (const DgRow *row)
{
  return dg_name_is_unknown (row->file) ? row->object : row->file;
}
