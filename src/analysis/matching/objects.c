/* Decides which objects of the two sides are builds of one program or library. */
#include <string.h>

#include "analysis/matching/matcher.h"
#include "model/id-map.h"
#include "model/recorded-path.h"

/* All objects without a counterpart by name. It is usually the program, under another name. */
#define RENAMED_OBJECTS (DG_NO_ID - 1)

/* "/usr/lib/libz.so.1.2" and "build/libz-1.3.so" are both "libz". */
static DgId
get_unversioned_key (DgMatcher *matcher, const char *path)
{
  const char *name = dg_recorded_path_get_name (path);
  gsize length = strcspn (name, ".");
  while (length > 1 && (g_ascii_isdigit (name[length - 1]) || name[length - 1] == '-'))
    length--;
  g_autofree char *stem = g_strdup_printf ("%.*s*", (int) length, name);
  return dg_match_names_get_key (matcher->names, stem);
}

static gboolean
is_system_library (const char *path)
{
  return g_str_has_prefix (path, "/usr/lib") || g_str_has_prefix (path, "/lib");
}

void
dg_matcher_pair_objects (DgMatcher *matcher)
{
  /* Per side: from an object's key to its unversioned one, and from that to itself. */
  DgIdMap known[DG_N_SIDES] = { { 0 }, { 0 } };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (DgId id = 0; id < matcher->sides[side].n_functions; id++)
      {
        const DgPlace object = dg_matcher_get (matcher, side, id)->object;
        if ((id > 0 && dg_matcher_get (matcher, side, id - 1)->object.key == object.key) ||
            dg_id_map_get (&known[side], object.key) != DG_NO_ID)
          continue;
        const DgId unversioned = get_unversioned_key (matcher, object.text);
        dg_id_map_set (&known[side], object.key, unversioned);
        dg_id_map_set (&known[side], unversioned, unversioned);
      }

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (DgId id = 0; id < matcher->sides[side].n_functions; id++)
      {
        DgFunction *function = dg_matcher_get (matcher, side, id);
        const DgIdMap *other = &known[dg_side_other (side)];
        if (id > 0 && function[-1].object.key == function->object.key)
          {
            function->program = function[-1].program;
            function->in_unchanged_object = function[-1].in_unchanged_object;
            continue;
          }
        if (dg_id_map_get (other, function->object.key) != DG_NO_ID)
          {
            function->program = function->object.key;
            function->in_unchanged_object = is_system_library (function->object.text);
            continue;
          }
        function->program =
            dg_id_map_get (other, dg_id_map_get (&known[side], function->object.key));
        if (function->program == DG_NO_ID)
          function->program = RENAMED_OBJECTS;
      }
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_id_map_clear (&known[side]);
}
