#include "writers/callgrind/callgrind-names.h"

#include <string.h>

#include "model/decimal.h"
#include "writers/callgrind/export-events.h"

enum
{
  OBJECT,
  FILE_NAME,
  FUNCTION,
  N_KINDS
};

typedef struct
{
  DgId of[N_KINDS];
} Name;

struct DgCallgrindNames
{
  DgStringPool *pools[N_KINDS];
  Name *rows;
  /* Whether an id was written with its text. Each row has a function id of its own: KCachegrind
   * binds that id to the first file and object that it sees with it. */
  guint8 *defined[N_KINDS];
};

static DgId
intern (DgStringPool *pool, const char *text)
{
  return dg_string_pool_intern (pool, text, strlen (text));
}

static gboolean
claim (DgStringPool *pool, const char *text)
{
  const guint32 n_earlier = dg_string_pool_get_size (pool);
  return intern (pool, text) >= n_earlier;
}

/* As KCachegrind takes it, to which a backslash is no separator. */
static const char *
get_base_name (const char *path)
{
  const char *slash = strrchr (path, '/');
  return g_str_equal (path, "???") ? "" : slash != NULL ? slash + 1 : path;
}

/* KCachegrind joins the name and the two base names into one key. callgrind_annotate ignores the
 * object. */
static gboolean
claim_function (DgStringPool *keys, const char *function, const char *file, const char *object)
{
  g_autofree char *joined =
      g_strconcat (function, get_base_name (file), get_base_name (object), NULL);
  g_autofree char *located = g_strconcat ("\n", file, ":", function, NULL);
  return claim (keys, joined) && claim (keys, located);
}

static Name
name_row (DgCallgrindNames *names, DgStringPool *keys, const DgRow *row, DgId id)
{
  g_autofree char *object = dg_export_dup_name (row->object);
  g_autofree char *file = dg_export_dup_name (row->file);
  g_autofree char *plain = dg_export_dup_name (dg_row_get_full_name (row));
  g_autoptr (GString) function = g_string_new (plain);
  while (!claim_function (keys, function->str, file, object))
    g_string_append_printf (function, " [row %u]", id);
  return (Name){ { intern (names->pools[OBJECT], object), intern (names->pools[FILE_NAME], file),
                   intern (names->pools[FUNCTION], function->str) } };
}

DgCallgrindNames *
dg_callgrind_names_new (const DgComparison *comparison)
{
  DgCallgrindNames *names = g_new0 (DgCallgrindNames, 1);
  for (guint kind = 0; kind < N_KINDS; kind++)
    {
      names->pools[kind] = dg_string_pool_new ();
      names->defined[kind] = g_new0 (guint8, (gsize) comparison->n_rows + 1);
    }
  g_autoptr (DgStringPool) keys = dg_string_pool_new ();
  names->rows = g_new (Name, comparison->n_rows);
  for (DgId row = 0; row < comparison->n_rows; row++)
    names->rows[row] = name_row (names, keys, &comparison->rows[row], row);
  return names;
}

void
dg_callgrind_names_free (DgCallgrindNames *names)
{
  for (guint kind = 0; kind < N_KINDS; kind++)
    {
      dg_string_pool_free (names->pools[kind]);
      g_free (names->defined[kind]);
    }
  g_free (names->rows);
  g_free (names);
}

void
dg_callgrind_names_write (DgCallgrindNames *names, DgId row, gboolean is_callee, FILE *stream)
{
  static const char *const keys[][N_KINDS] = { { "ob=(", "fl=(", "fn=(" },
                                               { "cob=(", "cfi=(", "cfn=(" } };
  for (guint kind = 0; kind < N_KINDS; kind++)
    {
      const DgId text = names->rows[row].of[kind];
      const DgId id = kind == FUNCTION ? row + 1 : text;
      dg_decimal_write (stream, keys[is_callee != FALSE][kind], id);
      putc_unlocked (')', stream);
      if (!names->defined[kind][id])
        fprintf (stream, " %s", dg_string_pool_get (names->pools[kind], text));
      names->defined[kind][id] = TRUE;
      putc_unlocked ('\n', stream);
    }
}

const char *
dg_callgrind_name_event (const char *event, DgStringPool *taken)
{
  g_autoptr (GString) name = g_string_new (NULL);
  for (; *event != '\0'; event++)
    if (g_ascii_isalnum (*event))
      g_string_append_c (name, *event);
  /* KCachegrind wants a letter first. */
  if (!g_ascii_isalpha (name->str[0]))
    g_string_prepend (name, "Event");
  const gsize length = name->len;
  for (guint number = 2; !claim (taken, name->str); number++)
    g_string_append_printf (g_string_truncate (name, length), "%u", number);
  return dg_string_pool_get (taken, intern (taken, name->str));
}
