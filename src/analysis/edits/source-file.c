#include "analysis/edits/source-file.h"

#include <string.h>

#include "analysis/matching/code-role.h"
#include "analysis/source/annotation.h"
#include "model/recorded-path.h"

/* Compilers put a few costs on odd lines. In a text that is shifted, about a quarter are. */
#define MOST_LINES_ASTRAY 0.03
#define MAX_NAMESAKES 256

static void
free_file (gpointer data)
{
  DgSourceFile *file = data;
  for (DgSourceVersion *version = file->sides; version < file->sides + DG_N_SIDES; version++)
    {
      g_free (version->path);
      g_clear_pointer (&version->text, dg_code_text_unref);
      g_free (version->lines);
      g_clear_pointer (&version->definitions, g_array_unref);
    }
  g_free (file->name);
  g_free (file->notice);
  g_string_chunk_free (file->strings);
  g_free (file);
}

DgSourceFile *
dg_source_files_add (DgSourceFiles *files, const char *name)
{
  DgSourceFile *file = g_new0 (DgSourceFile, 1);
  file->name = g_strdup (name);
  file->strings = g_string_chunk_new (4096);
  g_ptr_array_add (files->files, file);
  return file;
}

/* Of Before's files whose paths end most like @recorded, the only one if it has no partner yet.
 * @previous leads from a file to the one before it of the same name, starting at @last. */
static DgSourceFile *
find_partner (const GPtrArray *files, const DgIdMap *previous, DgId last, const char *recorded)
{
  DgSourceFile *best = NULL;
  guint most = 0;
  for (guint n = 0; last != DG_NO_ID && n < MAX_NAMESAKES;
       last = dg_id_map_get (previous, last), n++)
    {
      DgSourceFile *file = g_ptr_array_index (files, last);
      const guint shared = dg_recorded_path_count_shared (file->name, recorded);
      if (shared >= most)
        best = shared > most && file->sides[DG_AFTER].recorded == NULL ? file : NULL;
      most = MAX (most, shared);
    }
  return best;
}

/* The lines with self cost, and then those that call: in a heap profile a file may have no others.
 */
static DgLine
get_place (const DgProfile *profile, DgId index)
{
  if (index < profile->n_lines)
    return profile->lines[index];
  const DgCallSite *site = &profile->call_sites[index - profile->n_lines];
  return (DgLine){ site->caller, site->file, site->line };
}

void
dg_source_files_init (DgSourceFiles *files, const DgDeltas *deltas)
{
  files->files = g_ptr_array_new_with_free_func (free_file);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    files->by_recorded[side] = g_hash_table_new (NULL, NULL);
  if (deltas == NULL)
    return;
  const DgComparison *comparison = deltas->comparison;
  g_autoptr (DgStringPool) names = dg_string_pool_new ();
  g_auto (DgIdMap) last_of_name = { 0 };
  g_auto (DgIdMap) previous = { 0 };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgComparisonSide *own = &comparison->sides[side];
      g_autofree guint8 *is_seen =
          g_new0 (guint8, (gsize) dg_string_pool_get_size (own->profile->strings) + 1);
      for (DgId id = 0; id < own->profile->n_lines + own->profile->n_call_sites; id++)
        {
          const DgLine line = get_place (own->profile, id);
          if (is_seen[line.file] || line.line == 0 ||
              comparison->roles[own->row_of_symbol[line.symbol]] != DG_ROLE_PROGRAM)
            continue;
          is_seen[line.file] = TRUE;
          const char *recorded = dg_profile_string (own->profile, line.file);
          if (dg_name_is_unknown (recorded) || dg_recorded_path_is_foreign (recorded))
            continue;
          const char *base = dg_recorded_path_get_name (recorded);
          const DgId name = dg_string_pool_intern (names, base, strlen (base));
          const DgId last = dg_id_map_get (&last_of_name, name);
          DgSourceFile *file =
              side == DG_AFTER ? find_partner (files->files, &previous, last, recorded) : NULL;
          if (side == DG_BEFORE && last != DG_NO_ID)
            dg_id_map_set (&previous, files->files->len, last);
          if (side == DG_BEFORE)
            dg_id_map_set (&last_of_name, name, files->files->len);
          file = file != NULL ? file : dg_source_files_add (files, recorded);
          file->sides[side].recorded = recorded;
          g_hash_table_insert (files->by_recorded[side], (gpointer) recorded, file);
        }
    }
}

void
dg_source_files_clear (DgSourceFiles *files)
{
  g_clear_pointer (&files->files, g_ptr_array_unref);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    g_clear_pointer (&files->by_recorded[side], g_hash_table_unref);
}

/* Leaves in @code what of @line is no white space and no comment. A quote ends with its line. */
static void
squeeze (GString *code, const char *line, gboolean has_slash_comments, gboolean *in_comment)
{
  char quote = '\0';
  g_string_truncate (code, 0);
  for (const char *c = line; *c != '\0'; c++)
    if (*in_comment)
      {
        *in_comment = c[0] != '*' || c[1] != '/';
        c += !*in_comment;
      }
    else if (quote != '\0')
      {
        g_string_append_c (code, *c);
        if (*c == '\\' && c[1] != '\0')
          g_string_append_c (code, *++c);
        else if (*c == quote)
          quote = '\0';
      }
    else if (has_slash_comments ? c[0] == '/' && c[1] == '/' : c[0] == '#')
      break;
    else if (has_slash_comments && c[0] == '/' && c[1] == '*')
      {
        *in_comment = TRUE;
        c++;
      }
    /* In Python, indentation is code. */
    else if (*c != ' ' || (!has_slash_comments && code->len == strspn (code->str, " ")))
      {
        g_string_append_c (code, *c);
        if (*c == '"' || *c == '\'')
          quote = *c;
      }
  if (code->len == strspn (code->str, " \\"))
    g_string_truncate (code, 0);
}

void
dg_source_file_set_text (DgSourceFile *file, DgSide side, DgCodeText *text, const char *path)
{
  DgSourceVersion *version = &file->sides[side];
  version->text = dg_code_text_ref (text);
  version->path = g_strdup (path);
  version->lines = g_new0 (DgSourceLine, (gsize) text->lines->len + 1);
  const gboolean has_slash_comments =
      !g_str_has_suffix (path, ".py") && !g_str_has_suffix (path, ".rb");
  gboolean in_comment = FALSE;
  g_autoptr (GString) code = g_string_new (NULL);
  for (guint32 i = 0; i < text->lines->len; i++)
    {
      squeeze (code, dg_source_version_get_text (version, i + 1), has_slash_comments, &in_comment);
      /* Equal lines of the two sides share one string. */
      version->lines[i] =
          (DgSourceLine){ .code = g_string_chunk_insert_const (file->strings, code->str),
                          .definition = DG_NO_ID };
    }
}

/* The profilers of scripts put on the first line what has none. All lines past the end are the
 * spare one. */
static DgSourceLine *
find_line (const DgSourceVersion *version, guint32 number)
{
  return version->text != NULL && number > 1
             ? &version->lines[MIN (number - 1, dg_source_version_count_lines (version))]
             : NULL;
}

/* Whether the symbol of @place only ever runs inside calls that its line makes, as a lambda among a
 * call's arguments does. Those calls then hold its cost. */
static gboolean
runs_in_calls_of_its_line (const DgComparisonSide *own, const DgIdGroups *sites_to, DgLine place)
{
  /* Such a symbol is a few calls below its line, and has few other callers. */
  DgId callers[64] = { place.symbol };
  guint n_callers = 1;
  gboolean is_called_there = FALSE;
  for (guint next = 0; next < n_callers; next++)
    {
      const DgIdList sites = dg_id_groups_get (sites_to, callers[next]);
      if (sites.n == 0 || sites.n > G_N_ELEMENTS (callers))
        return FALSE;
      for (guint32 i = 0; i < sites.n; i++)
        {
          const DgCallSite *site = &own->profile->call_sites[sites.ids[i]];
          guint known = 0;
          while (known < n_callers && callers[known] != site->caller)
            known++;
          if (site->file == place.file && site->line == place.line &&
              own->row_of_symbol[site->caller] != own->row_of_symbol[site->callee])
            is_called_there = TRUE;
          else if (known == G_N_ELEMENTS (callers))
            return FALSE;
          else if (known == n_callers)
            callers[n_callers++] = site->caller;
        }
    }
  return is_called_there;
}

static DgCost
read_place_cost (const DgDeltas *deltas, DgSide side, DgId index)
{
  const DgComparisonSide *own = &deltas->comparison->sides[side];
  const DgProfile *profile = own->profile;
  if (index < profile->n_lines)
    return dg_deltas_read_cost (deltas, side, profile->line_costs, index);
  const DgId id = index - profile->n_lines;
  DgCostRecord record = {
    .kind = DG_RECORD_CALL,
    .target = own->row_of_symbol[profile->call_sites[id].callee],
    .cost = dg_deltas_read_cost (deltas, side, profile->call_site_costs, id),
  };
  dg_cost_record_note_recursion (&record, own, profile->call_sites[id].caller);
  return record.cost;
}

void
dg_source_files_add_costs (const DgSourceFiles *files, const DgDeltas *deltas)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgComparisonSide *own = &deltas->comparison->sides[side];
      const DgProfile *profile = own->profile;
      g_auto (DgIdGroups) sites_to = { 0 };
      g_auto (DgIdMap) caller_on_line = { 0 };
      dg_id_groups_init (&sites_to, profile->n_symbols, &profile->call_sites->callee,
                         sizeof (DgCallSite), profile->n_call_sites);
      /* The search is for the few lines on which one symbol calls and another runs. */
      for (DgId id = 0; id < profile->n_call_sites && dg_profile_places_calls (profile); id++)
        {
          const DgCallSite *site = &profile->call_sites[id];
          const guint64 key = dg_id_pair (site->file, site->line);
          if (dg_id_map_add (&caller_on_line, key, site->caller) != site->caller)
            dg_id_map_set (&caller_on_line, key, profile->n_symbols);
        }
      for (DgId id = 0; id < profile->n_lines + profile->n_call_sites; id++)
        {
          const DgLine place = get_place (profile, id);
          const DgSourceFile *file =
              dg_source_files_find (files, side, dg_profile_string (profile, place.file));
          DgSourceLine *line = file != NULL ? find_line (&file->sides[side], place.line) : NULL;
          if (line == NULL)
            continue;
          const DgId caller = dg_id_map_get (&caller_on_line, dg_id_pair (place.file, place.line));
          if (caller == DG_NO_ID || caller == place.symbol ||
              !runs_in_calls_of_its_line (own, &sites_to, place))
            line->cost = dg_cost_add (line->cost, read_place_cost (deltas, side, id));
          line->ran = TRUE;
        }
    }
}

gboolean
dg_source_file_differs (const DgSourceFile *file)
{
  const guint32 n = dg_source_version_count_lines (&file->sides[DG_AFTER]);
  gboolean differs = n != dg_source_version_count_lines (&file->sides[DG_BEFORE]);
  for (guint32 i = 0; i < n && !differs; i++)
    differs = file->sides[DG_BEFORE].lines[i].code != file->sides[DG_AFTER].lines[i].code;
  return file->is_known && differs;
}

gboolean
dg_source_version_fits (const DgSourceVersion *version)
{
  const guint32 n = dg_source_version_count_lines (version);
  guint32 n_ran = 0;
  guint32 n_astray = 0;
  for (guint32 i = 0; i < n; i++)
    {
      n_ran += version->lines[i].ran;
      n_astray += version->lines[i].ran && version->lines[i].code[0] == '\0';
    }
  return !version->lines[n].ran && n_astray <= MOST_LINES_ASTRAY * n_ran;
}

/* For languages of which Ctags gives no ends: the last line that is indented deeper than the first,
 * or closes or continues it. */
static guint32
find_last_line (const DgSourceVersion *version, guint32 first)
{
  const gsize depth = strspn (dg_source_version_get_text (version, first), " ");
  guint32 last = first;
  for (guint32 number = first + 1; number <= dg_source_version_count_lines (version); number++)
    {
      const char *text = dg_source_version_get_text (version, number);
      const gsize indent = strspn (text, " ");
      if (version->lines[number - 1].code[0] == '\0')
        continue;
      if (indent < depth || (indent == depth && strchr ("{})]>", text[indent]) == NULL &&
                             !g_str_has_prefix (text + indent, "where")))
        break;
      last = number;
    }
  return last;
}

void
dg_source_version_set_definitions (DgSourceVersion *version, GArray *definitions)
{
  const guint32 n = dg_source_version_count_lines (version);
  version->definitions = g_array_ref (definitions);
  /* A line belongs to the outermost function, or else to the innermost of the rest. */
  for (DgId id = 0; id < definitions->len; id++)
    {
      const DgDefinition *definition = &g_array_index (definitions, DgDefinition, id);
      const DgSourceLine *first = dg_source_version_get_line (version, definition->first_line);
      if (first == NULL ||
          (first->definition != DG_NO_ID &&
           g_array_index (definitions, DgDefinition, first->definition).is_function))
        continue;
      const guint32 last = definition->last_line != 0
                               ? MIN (definition->last_line, n)
                               : find_last_line (version, definition->first_line);
      for (guint32 number = definition->first_line; number <= last; number++)
        version->lines[number - 1].definition = id;
    }
}

GStrv
dg_source_version_list_words (const DgSourceVersion *version, guint32 number)
{
  g_autofree char *text = g_strdup (dg_source_version_get_text (version, number));
  return g_strsplit (g_strcanon (text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", ' '), " ", -1);
}
