#include "analysis/edits/edits.h"

#include <string.h>

#include "model/string-pool.h"

/* A statement's cost can be booked on the line before or after it, and a declaration has none. */
#define NEAR_LINES 2
/* Looking for renames compares each definition with each. */
#define MAX_RENAME_TRIALS 40000

static void
clear_body (gpointer body)
{
  g_clear_pointer (&((DgBody *) body)->numbers, g_array_unref);
}

static void
free_edit (gpointer data)
{
  DgEdit *edit = data;
  clear_body (&edit->sides[DG_BEFORE]);
  clear_body (&edit->sides[DG_AFTER]);
  dg_sequence_match_clear (&edit->match);
  g_free (edit);
}

static void
add_bodies (GArray *bodies, const DgSourceFile *file, DgSide side)
{
  const DgSourceVersion *version = &file->sides[side];
  const guint n = version->definitions != NULL ? version->definitions->len : 0;
  const guint first = bodies->len;
  for (guint i = 0; i <= n && version->text != NULL; i++)
    {
      const DgBody body = { file, version,
                            i < n ? &g_array_index (version->definitions, DgDefinition, i) : NULL,
                            g_array_new (FALSE, FALSE, sizeof (guint32)) };
      g_array_append_val (bodies, body);
    }
  for (guint32 number = 1; number <= dg_source_version_count_lines (version); number++)
    {
      const DgSourceLine *line = dg_source_version_get_line (version, number);
      if (line->code[0] != '\0')
        g_array_append_val (
            g_array_index (bodies, DgBody, first + MIN (line->definition, n)).numbers, number);
    }
}

static gboolean
is_left (const DgBody *body)
{
  return body->numbers != NULL && body->numbers->len > 0;
}

static void
note_what_ran (DgEdit *edit, DgSide side)
{
  const DgBody *body = &edit->sides[side];
  for (guint32 i = 0; i < body->numbers->len; i++)
    {
      if (!dg_body_get_line (body, i)->ran)
        continue;
      /* A pair that is not next to the one before it has lines of the other side in between. */
      for (guint32 k = i - MIN (i, NEAR_LINES); k <= i + NEAR_LINES && k < body->numbers->len; k++)
        edit->change_ran |=
            edit->match.partner[side][k] != (k > 0 ? edit->match.partner[side][k - 1] + 1 : 0);
    }
}

/* A brace that both versions of a rewritten block happen to have does not divide the change. */
static void
unpair_braces (DgEdit *edit)
{
  const DgId *partners = edit->match.partner[DG_AFTER];
  for (guint32 i = 1; i + 1 < edit->match.n[DG_AFTER]; i++)
    if (partners[i] != DG_NO_ID &&
        strlen (dg_body_get_line (&edit->sides[DG_AFTER], i)->code) == 1 &&
        partners[i - 1] == DG_NO_ID && partners[i + 1] == DG_NO_ID)
      dg_sequence_match_unpair (&edit->match, DG_AFTER, i);
}

/* The line's code with nothing between its double quotes. */
static DgId
intern_without_strings (DgStringPool *pool, const char *code)
{
  g_autoptr (GString) key = g_string_new (NULL);
  gboolean in_string = FALSE;
  for (const char *c = code; *c != '\0'; c++)
    {
      in_string ^= *c == '"';
      if (!in_string)
        g_string_append_c (key, *c);
      c += c[0] == '\\' && c[1] != '\0';
    }
  return dg_string_pool_intern (pool, key->str, key->len);
}

/* A reworded message is no edit, unless its line costs something else now. Returns whether any line
 * is left without a partner. */
static gboolean
unpair_costly_strings (DgEdit *edit)
{
  guint32 n_pairs = 0;
  for (guint32 i = 0; i < edit->match.n[DG_AFTER]; i++)
    {
      const DgId partner = edit->match.partner[DG_AFTER][i];
      if (partner == DG_NO_ID)
        continue;
      const DgSourceLine *before = dg_body_get_line (&edit->sides[DG_BEFORE], partner);
      const DgSourceLine *after = dg_body_get_line (&edit->sides[DG_AFTER], i);
      if (!g_str_equal (before->code, after->code) &&
          ABS (dg_cost_delta (before->cost, after->cost)) > MAX (before->cost, after->cost) / 4)
        dg_sequence_match_unpair (&edit->match, DG_AFTER, i);
      else
        n_pairs++;
    }
  return n_pairs < MAX (edit->match.n[DG_BEFORE], edit->match.n[DG_AFTER]);
}

/* Takes the lines of the two, either of which may be NULL. Adds nothing if they are equal. */
static void
add_edit (GPtrArray *edits, DgBody *before, DgBody *after)
{
  DgEdit *edit = g_new0 (DgEdit, 1);
  g_autoptr (DgStringPool) pool = dg_string_pool_new ();
  DgId *keys[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      DgBody *given = side == DG_BEFORE ? before : after;
      DgBody *body = &edit->sides[side];
      if (given != NULL)
        *body = *given;
      body->numbers = given != NULL ? g_steal_pointer (&given->numbers)
                                    : g_array_new (FALSE, FALSE, sizeof (guint32));
      keys[side] = g_new0 (DgId, (gsize) body->numbers->len + 1);
      for (guint32 i = 0; given != NULL && i < body->numbers->len; i++)
        keys[side][i] = intern_without_strings (pool, dg_body_get_line (body, i)->code);
    }
  dg_sequence_match_init (&edit->match, edit->sides[DG_BEFORE].numbers->len,
                          edit->sides[DG_AFTER].numbers->len);
  dg_sequence_match_by_keys (&edit->match, keys[DG_BEFORE], keys[DG_AFTER],
                             dg_string_pool_get_size (pool));
  g_free (keys[DG_BEFORE]);
  g_free (keys[DG_AFTER]);
  if (!unpair_costly_strings (edit))
    {
      free_edit (edit);
      return;
    }
  unpair_braces (edit);
  note_what_ran (edit, DG_BEFORE);
  note_what_ran (edit, DG_AFTER);
  g_ptr_array_add (edits, edit);
}

/* What two definitions must share to be one, from the most certain way down. */
typedef enum
{
  BY_CODE,
  BY_FIRST_LINE,
  BY_NAME_IN_FILE,
  BY_NAME,
  N_WAYS
} Way;

static char *
make_key (const DgBody *body, Way way)
{
  GString *key = g_string_new (NULL);
  if (body->definition == NULL || way == BY_FIRST_LINE || way == BY_NAME_IN_FILE)
    g_string_append_printf (key, "%p ", (gconstpointer) body->file);
  if (body->definition != NULL && way != BY_CODE)
    g_string_append (key, body->definition->name);
  for (guint32 i = 0; i < (way == BY_CODE ? body->numbers->len : way == BY_FIRST_LINE); i++)
    g_string_append (g_string_append_c (key, '\n'), dg_body_get_line (body, i)->code);
  return g_string_free (key, FALSE);
}

static void
pair_by_key (GPtrArray *edits, GArray *const *bodies, Way way)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_queue_free);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint i = 0; i < bodies[side]->len; i++)
      {
        DgBody *body = &g_array_index (bodies[side], DgBody, i);
        if (!is_left (body))
          continue;
        g_autofree char *key = make_key (body, way);
        GQueue *queue = g_hash_table_lookup (waiting, key);
        if (side == DG_BEFORE && queue == NULL)
          g_hash_table_insert (waiting, g_steal_pointer (&key), queue = g_queue_new ());
        if (side == DG_BEFORE)
          g_queue_push_tail (queue, body);
        else if (queue != NULL && !g_queue_is_empty (queue) && way != BY_CODE)
          add_edit (edits, g_queue_pop_head (queue), body);
        else if (queue != NULL && !g_queue_is_empty (queue))
          {
            clear_body (g_queue_pop_head (queue));
            clear_body (body);
          }
      }
}

/* The share of the longer body's characters that are in lines of both. */
static double
measure_likeness (GHashTable *lines, gsize length, const DgBody *other)
{
  gsize shared = 0;
  gsize other_length = 0;
  for (guint32 i = 0; i < other->numbers->len; i++)
    {
      const char *code = dg_body_get_line (other, i)->code;
      other_length += strlen (code);
      shared += g_hash_table_contains (lines, code) ? strlen (code) : 0;
    }
  return (double) shared / (double) MAX (length, other_length);
}

/* A function under a new name keeps most of its lines. */
static void
pair_renamed (GPtrArray *edits, GArray *const *bodies)
{
  guint n_trials = 0;
  for (guint a = 0; a < bodies[DG_AFTER]->len && n_trials < MAX_RENAME_TRIALS; a++)
    {
      DgBody *after = &g_array_index (bodies[DG_AFTER], DgBody, a);
      if (!is_left (after) || after->definition == NULL)
        continue;
      g_autoptr (GHashTable) lines = g_hash_table_new (g_str_hash, g_str_equal);
      gsize length = 0;
      for (guint32 i = 0; i < after->numbers->len; i++)
        {
          g_hash_table_add (lines, (gpointer) dg_body_get_line (after, i)->code);
          length += strlen (dg_body_get_line (after, i)->code);
        }
      DgBody *best = NULL;
      double most = 0.5;
      for (guint b = 0; b < bodies[DG_BEFORE]->len; b++)
        {
          DgBody *before = &g_array_index (bodies[DG_BEFORE], DgBody, b);
          if (!is_left (before) || before->definition == NULL)
            continue;
          const double likeness = measure_likeness (lines, length, before);
          best = likeness > most ? before : best;
          most = MAX (most, likeness);
          n_trials++;
        }
      if (best != NULL)
        add_edit (edits, best, after);
    }
}

GPtrArray *
dg_edits_find (const DgSourceFiles *files)
{
  GPtrArray *edits = g_ptr_array_new_with_free_func (free_edit);
  GArray *bodies[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      bodies[side] = g_array_new (FALSE, FALSE, sizeof (DgBody));
      g_array_set_clear_func (bodies[side], clear_body);
      for (guint i = 0; i < files->files->len; i++)
        if (dg_source_file_differs (g_ptr_array_index (files->files, i)))
          add_bodies (bodies[side], g_ptr_array_index (files->files, i), side);
    }
  for (Way way = 0; way < N_WAYS; way++)
    pair_by_key (edits, bodies, way);
  pair_renamed (edits, bodies);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      for (guint i = 0; i < bodies[side]->len; i++)
        {
          DgBody *body = &g_array_index (bodies[side], DgBody, i);
          if (is_left (body))
            add_edit (edits, side == DG_BEFORE ? body : NULL, side == DG_AFTER ? body : NULL);
        }
      g_array_unref (bodies[side]);
    }
  return edits;
}
