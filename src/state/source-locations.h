/* Where the user says that each side's sources are now, as plain values that a workspace saves. */
#pragma once

#include <glib.h>

#include "model/side.h"

/* A zeroed struct leaves the search to the recorded paths and the profile's own folder. */
typedef struct
{
  /* In the file system's encoding, or NULL. */
  char *folder;
  /* A git revision, or NULL. Its checkout is @folder, or else the one that holds the file. */
  char *revision;
} DgSourceLocation;

typedef struct
{
  DgSourceLocation sides[DG_N_SIDES];
} DgSourceLocations;

/* NULL and "" both mean none. The arguments may be @location's own strings. */
void dg_source_location_set (DgSourceLocation *location, const char *folder, const char *revision);
void dg_source_location_clear (DgSourceLocation *location);

static inline gboolean
dg_source_location_is_empty (const DgSourceLocation *location)
{
  return location->folder == NULL && location->revision == NULL;
}

/* @copy is overwritten, not cleared. */
void dg_source_locations_copy (DgSourceLocations *copy, const DgSourceLocations *locations);
void dg_source_locations_clear (DgSourceLocations *locations);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgSourceLocation, dg_source_location_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgSourceLocations, dg_source_locations_clear)
