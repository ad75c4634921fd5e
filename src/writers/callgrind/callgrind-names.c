#include "writers/callgrind/callgrind-names.h"

#include <string.h>

#include "model/decimal.h"
#include "model/hash.h"
#include "model/id-map.h"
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
  /* Its object and its file. */
  DgId of[FUNCTION];
  const char *function;
} Name;

struct DgCallgrindNames
{
  DgStringPool *pools[FUNCTION];
  GStringChunk *changed_names;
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

/* Hashes stand for the keys by which other tools tell functions apart. Their seeds are fixed, since
 * a clash shows, as a suffix that was not needed. */
typedef struct
{
  DgIdMap taken;
  GString *key;
} Keys;

static gboolean
claim_key (Keys *keys, guint64 seed, const char *first, const char *second, const char *third)
{
  g_string_append (g_string_append (g_string_assign (keys->key, first), second), third);
  const DgId next = (DgId) keys->taken.size;
  return dg_id_map_add (&keys->taken, dg_hash_bytes (seed, keys->key->str, keys->key->len), next) ==
         next;
}

/* KCachegrind joins the name and the two base names into one key. callgrind_annotate ignores the
 * object. */
static gboolean
claim_function (Keys *keys, const char *function, const char *file, const char *object)
{
  return claim_key (keys, G_GUINT64_CONSTANT (0x9e3779b97f4a7c15), function, get_base_name (file),
                    get_base_name (object)) &&
         claim_key (keys, G_GUINT64_CONSTANT (0xd6e8feb86659fd93), file, ":", function);
}

static DgId
name_place (DgStringPool *pool, const char *text)
{
  g_autofree char *plain = dg_export_dup_name (text);
  return intern (pool, plain);
}

static void
name_row (DgCallgrindNames *names, Keys *keys, const DgRow *row, DgId id)
{
  Name *name = &names->rows[id];
  name->of[OBJECT] = id > 0 && row->object == row[-1].object
                         ? name[-1].of[OBJECT]
                         : name_place (names->pools[OBJECT], row->object);
  name->of[FILE_NAME] = id > 0 && row->file == row[-1].file
                            ? name[-1].of[FILE_NAME]
                            : name_place (names->pools[FILE_NAME], row->file);
  g_autofree char *function = dg_export_dup_name (dg_row_get_full_name (row));
  while (!claim_function (keys, function,
                          dg_string_pool_get (names->pools[FILE_NAME], name->of[FILE_NAME]),
                          dg_string_pool_get (names->pools[OBJECT], name->of[OBJECT])))
    {
      g_autofree char *taken = function;
      function = g_strdup_printf ("%s [row %u]", taken, id);
    }
  name->function = dg_row_get_full_name (row);
  if (!g_str_equal (function, name->function))
    name->function = g_string_chunk_insert (names->changed_names, function);
}

DgCallgrindNames *
dg_callgrind_names_new (const DgComparison *comparison)
{
  DgCallgrindNames *names = g_new (DgCallgrindNames, 1);
  *names = (DgCallgrindNames){ { dg_string_pool_new (), dg_string_pool_new () },
                               g_string_chunk_new (BUFSIZ),
                               .rows = g_new (Name, comparison->n_rows) };
  for (guint kind = 0; kind < N_KINDS; kind++)
    names->defined[kind] = g_new0 (guint8, (gsize) comparison->n_rows + 1);
  g_autoptr (GString) key = g_string_new (NULL);
  Keys keys = { .key = key };
  for (DgId row = 0; row < comparison->n_rows; row++)
    name_row (names, &keys, &comparison->rows[row], row);
  dg_id_map_clear (&keys.taken);
  return names;
}

void
dg_callgrind_names_free (DgCallgrindNames *names)
{
  dg_string_pool_free (names->pools[OBJECT]);
  dg_string_pool_free (names->pools[FILE_NAME]);
  g_string_chunk_free (names->changed_names);
  for (guint kind = 0; kind < N_KINDS; kind++)
    g_free (names->defined[kind]);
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
      const DgId id = kind == FUNCTION ? row + 1 : names->rows[row].of[kind];
      dg_decimal_write (stream, keys[is_callee != FALSE][kind], id);
      putc_unlocked (')', stream);
      if (!names->defined[kind][id])
        {
          putc_unlocked (' ', stream);
          fputs_unlocked (kind == FUNCTION ? names->rows[row].function
                                           : dg_string_pool_get (names->pools[kind], id),
                          stream);
        }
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
