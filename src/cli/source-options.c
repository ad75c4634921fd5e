#include "cli/source-options.h"

#include <glib/gi18n.h>

void
dg_source_options_add (DgSourceOptions *options, GOptionContext *context, gboolean has_sides)
{
  DgSourceLocation *sides = options->locations.sides;
  const GOptionEntry entries[] = {
    { "source", 0, 0, G_OPTION_ARG_FILENAME, &options->folder,
      N_ ("Look for both sides’ sources and binaries in DIR"), N_ ("DIR") },
    { "source-before", 0, 0, G_OPTION_ARG_FILENAME, &sides[DG_BEFORE].folder,
      N_ ("Look for Before’s in DIR"), N_ ("DIR") },
    { "source-after", 0, 0, G_OPTION_ARG_FILENAME, &sides[DG_AFTER].folder,
      N_ ("Look for After’s in DIR"), N_ ("DIR") },
    { "revision-before", 0, 0, G_OPTION_ARG_FILENAME, &sides[DG_BEFORE].revision,
      N_ ("Take Before’s sources from a git revision, such as HEAD"), N_ ("REVISION") },
    { "revision-after", 0, 0, G_OPTION_ARG_FILENAME, &sides[DG_AFTER].revision,
      N_ ("Take After’s sources from a git revision"), N_ ("REVISION") },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry of_one[] = {
    { "source", 0, 0, G_OPTION_ARG_FILENAME, &options->folder,
      N_ ("Look for the sources and binaries in DIR"), N_ ("DIR") },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, has_sides ? entries : of_one, GETTEXT_PACKAGE);
}

const DgSourceLocations *
dg_source_options_settle (DgSourceOptions *options, gboolean single)
{
  DgSourceLocation *sides = options->locations.sides;
  const DgSide only = dg_source_location_is_empty (&sides[DG_AFTER]) ? DG_BEFORE : DG_AFTER;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgSourceLocation *given = &sides[single ? only : side];
      dg_source_location_set (&sides[side], given->folder != NULL ? given->folder : options->folder,
                              given->revision);
    }
  return &options->locations;
}

void
dg_source_options_clear (DgSourceOptions *options)
{
  dg_source_locations_clear (&options->locations);
  g_free (options->folder);
}
