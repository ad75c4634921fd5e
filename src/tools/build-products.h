/* Tells what a build left in a checkout from sources. Copied to another folder, such files would
 * pass for up to date there, and an old program would be measured. */
#pragma once

#include <glib.h>

/* Blocks. Those of @paths, within @folder, that are sources, each ended by a '\0'. It drops
 * compiled code, all that is in a build folder, and folders, which is how git lists another
 * repository. */
GString *dg_drop_build_products (const char *folder, GStrv paths);

/*  Make builds nothing again for new flags, and for a changed header
 * only if the compiler has noted the dependencies for it. */
gboolean dg_paths_have_makefile (GStrv paths);
gboolean dg_paths_have_header (GStrv paths);
gboolean dg_paths_have_dependency_notes (GStrv paths);
