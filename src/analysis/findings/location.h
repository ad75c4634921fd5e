/* Where in the source a finding starts. Reference-counted, and immutable once it is shared. */
#pragma once

#include "model/basics.h"
#include "model/side.h"

/* What the sources of both sides say about a finding. */
typedef enum
{
  /* They are not known. */
  DG_EDIT_UNKNOWN,
  /* No edit explains it, and the location is where the cost lands. */
  DG_EDIT_NONE,
  /* With the rest, the location is an edit that ran: in the function, or inlined into it, */
  DG_EDIT_INSIDE,
  /* in a macro, type or constant that it uses, */
  DG_EDIT_USED,
  /* a function that it calls on one side only, */
  DG_EDIT_CALLED,
  /* or, when the function itself is unedited, in code that calls it or that it calls, */
  DG_EDIT_IN_CALLER,
  DG_EDIT_IN_CALLEE,
  /* or elsewhere, but no other edit ran. */
  DG_EDIT_ONLY,
} DgEditPlace;

typedef struct
{
  /* 0 on a side that does not have it. */
  guint32 numbers[DG_N_SIDES];
  /* With what it calls. */
  DgCost costs[DG_N_SIDES];
  /* Plain text. */
  char *text;
} DgHunkLine;

typedef struct
{
  /* The function of the finding that this was found for. */
  DgId row;
  DgSide side;
  /* Where it was found, or else as the profile has it. */
  char *file;
  guint32 line;
  /* The source function, macro or type that holds the line, or NULL. */
  char *name;
  DgEditPlace edit;
  /* The lines of the edited definition hold a good part of the change, so it is no guess. */
  gboolean is_measured;
  /* The function ran the same lines on both sides, and some of them, or it, just more often. */
  gboolean only_repeats;
  /* Of DgHunkLine: a few lines of the diff around an edit. Otherwise empty. */
  GArray *hunk;
  /* The full id and the subject of the commit that made the edit, or NULL. */
  char *commit;
  char *subject;
} DgLocation;

DgLocation *dg_location_new (DgId row, DgSide side, const char *file, guint32 line);
DgLocation *dg_location_ref (const DgLocation *location);
void dg_location_unref (DgLocation *location);

static inline gboolean
dg_location_is_edit (const DgLocation *location)
{
  return location != NULL && location->edit >= DG_EDIT_INSIDE;
}

/* Whether the name of a source definition and that of a profile's function agree but for scopes. */
gboolean dg_definition_names (const char *definition, const char *function);

/* As one line of text, for an exported diff. This spelling is a stored format. */
char *dg_location_serialise (const DgLocation *location);
/* NULL unless @text is such a line, about one of @n_rows rows. With @swaps the sides change places.
 */
DgLocation *dg_location_parse (const char *text, guint32 n_rows, gboolean swaps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgLocation, dg_location_unref)
