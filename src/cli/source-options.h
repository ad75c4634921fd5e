/* The options that say where each side's sources are. */
#pragma once

#include "state/source-locations.h"

typedef struct
{
  DgSourceLocations locations;
  /* For a side without a folder of its own. */
  char *folder;
} DgSourceOptions;

/* @options starts zeroed. */
void dg_source_options_add (DgSourceOptions *options, GOptionContext *context, gboolean has_sides);
/* After parsing: completes their locations. One profile alone takes either side's. */
const DgSourceLocations *dg_source_options_settle (DgSourceOptions *options, gboolean single);
void dg_source_options_clear (DgSourceOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgSourceOptions, dg_source_options_clear)
