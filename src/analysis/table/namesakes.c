#include "analysis/table/namesakes.h"

#include <string.h>

#include "model/hash.h"
#include "model/recorded-path.h"

#define MAX_ROWS 100000
#define MAX_PARAMETER_BYTES 4096

/* The most telling first. */
typedef enum
{
  HINT_PARAMETERS,
  HINT_FILE,
  HINT_OBJECT,
  HINT_FULL_NAME,
  N_HINTS
} Hint;

/* From the last parameter list on; "" without one. */
static const char *
find_parameters (const char *name)
{
  const char *end = strrchr (name, ')');
  guint depth = 0;
  for (const char *at = end; at != NULL && at > name && end - at < MAX_PARAMETER_BYTES; at--)
    {
      depth += *at == ')';
      if (*at == '(' && --depth == 0)
        return at;
    }
  return "";
}

static const char *
get_hint (const DgRow *row, Hint hint)
{
  if (hint == HINT_PARAMETERS)
    return find_parameters (dg_row_get_full_name (row));
  if (hint == HINT_FULL_NAME)
    return g_str_equal (dg_row_get_full_name (row), row->name) ? "" : dg_row_get_full_name (row);
  const char *path = hint == HINT_FILE ? row->file : row->object;
  return dg_name_is_unknown (path) ? "" : dg_recorded_path_get_name (path);
}

static void
tell_apart (const DgComparison *comparison, DgId row, DgId other, DgIdMap *hints)
{
  for (Hint hint = HINT_PARAMETERS; hint < N_HINTS; hint++)
    {
      const char *own = get_hint (&comparison->rows[row], hint);
      if (own[0] != '\0' && !g_str_equal (own, get_hint (&comparison->rows[other], hint)))
        {
          dg_id_map_add (hints, row, hint);
          return;
        }
    }
}

void
dg_find_namesakes (const DgComparison *comparison, DgIdList rows, DgIdMap *hints)
{
  if (rows.n > MAX_ROWS)
    return;
  const guint64 seed = dg_hash_seed ();
  g_auto (DgIdMap) last_of_name = { 0 };
  for (guint32 i = 0; i < rows.n; i++)
    {
      const DgId row = rows.ids[i];
      const char *name = comparison->rows[row].name;
      const guint64 hash = dg_hash_bytes (seed, name, strlen (name));
      const DgId other = dg_id_map_get (&last_of_name, hash);
      dg_id_map_set (&last_of_name, hash, row);
      if (other == DG_NO_ID)
        continue;
      tell_apart (comparison, row, other, hints);
      tell_apart (comparison, other, row, hints);
    }
}

const char *
dg_get_row_hint (const DgComparison *comparison, DgId row, const DgIdMap *hints)
{
  const DgRow *names = &comparison->rows[row];
  const DgId hint = dg_row_is_address (names) ? HINT_OBJECT : dg_id_map_get (hints, row);
  const char *text = hint != DG_NO_ID ? get_hint (names, hint) : "";
  return text[0] != '\0' ? text : NULL;
}
