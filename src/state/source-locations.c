#include "state/source-locations.h"

static char *
copy_unless_empty (const char *text)
{
  return text != NULL && text[0] != '\0' ? g_strdup (text) : NULL;
}

void
dg_source_location_set (DgSourceLocation *location, const char *folder, const char *revision)
{
  const DgSourceLocation copy = { copy_unless_empty (folder), copy_unless_empty (revision) };
  dg_source_location_clear (location);
  *location = copy;
}

void
dg_source_location_clear (DgSourceLocation *location)
{
  g_clear_pointer (&location->folder, g_free);
  g_clear_pointer (&location->revision, g_free);
}

void
dg_source_locations_copy (DgSourceLocations *copy, const DgSourceLocations *locations)
{
  *copy = (DgSourceLocations){ 0 };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_source_location_set (&copy->sides[side], locations->sides[side].folder,
                            locations->sides[side].revision);
}

void
dg_source_locations_clear (DgSourceLocations *locations)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_source_location_clear (&locations->sides[side]);
}
