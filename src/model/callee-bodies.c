#include "model/callee-bodies.h"

#include <string.h>

#include "model/id-map.h"

#define SEVERAL (DG_NO_ID - 1)

typedef struct
{
  DgIdMap by_tag;
  DgIdMap by_file;
  DgIdMap by_name;
} Bodies;

static void
note_body (DgIdMap *map, guint64 key, DgId symbol)
{
  if (dg_id_map_add (map, key, symbol) != symbol)
    dg_id_map_set (map, key, SEVERAL);
}

static DgId
find_body (const Bodies *bodies, DgId name, DgId file, gint64 tag)
{
  const DgId candidates[] = {
    dg_id_map_get (&bodies->by_tag, dg_id_pair (name, (guint32) tag)),
    dg_id_map_get (&bodies->by_file, dg_id_pair (name, file)),
    dg_id_map_get (&bodies->by_name, name),
  };
  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++)
    if (candidates[i] < SEVERAL)
      return candidates[i];
  return DG_NO_ID;
}

/* Go's pprof -call_tree calls "f [1/2]" and gives the body as "f". */
static DgId
name_without_tree_index (const DgProfile *profile, DgId name)
{
  const char *text = dg_profile_string (profile, name);
  const char *bracket = strrchr (text, '[');
  if (bracket == NULL || bracket == text || bracket[-1] != ' ' ||
      strcmp (bracket + 1 + strspn (bracket + 1, "0123456789/"), "]") != 0 ||
      strchr (bracket, '/') == NULL)
    return DG_NO_ID;
  return dg_string_pool_find (profile->strings, text, bracket - 1 - text);
}

static void
redirect_calls (DgProfile *profile, const guint8 *has_body, const gint64 *tags)
{
  Bodies bodies = { 0 };
  for (DgId id = 0; id < profile->n_symbols; id++)
    if (has_body[id])
      {
        const DgSymbol *symbol = &profile->symbols[id];
        if (tags[id] != 0)
          note_body (&bodies.by_tag, dg_id_pair (symbol->name, (guint32) tags[id]), id);
        note_body (&bodies.by_file, dg_id_pair (symbol->name, symbol->file), id);
        note_body (&bodies.by_name, symbol->name, id);
      }

  g_autofree DgId *body_of = g_new (DgId, profile->n_symbols);
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      const DgSymbol *symbol = &profile->symbols[id];
      DgId body = has_body[id] ? id : find_body (&bodies, symbol->name, symbol->file, tags[id]);
      if (body == DG_NO_ID)
        body =
            find_body (&bodies, name_without_tree_index (profile, symbol->name), symbol->file, 0);
      body_of[id] = body != DG_NO_ID ? body : id;
    }
  for (DgId site = 0; site < profile->n_call_sites; site++)
    profile->call_sites[site].callee = body_of[profile->call_sites[site].callee];

  dg_id_map_clear (&bodies.by_tag);
  dg_id_map_clear (&bodies.by_file);
  dg_id_map_clear (&bodies.by_name);
}

static void
keep_symbols (DgProfile *profile, const guint8 *kept)
{
  g_autofree DgId *new_id = g_new (DgId, profile->n_symbols);
  guint32 n_kept = 0;
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      new_id[id] = n_kept;
      if (kept[id])
        profile->symbols[n_kept++] = profile->symbols[id];
    }
  profile->n_symbols = n_kept;

  for (DgId line = 0; line < profile->n_lines; line++)
    profile->lines[line].symbol = new_id[profile->lines[line].symbol];
  for (DgId frame = 0; frame < profile->n_frames; frame++)
    profile->frames[frame].symbol = new_id[profile->frames[frame].symbol];
  for (DgId id = 0; id < profile->n_call_sites; id++)
    {
      DgCallSite *site = &profile->call_sites[id];
      site->caller = new_id[site->caller];
      site->callee = new_id[site->callee];
    }
}

void
dg_callee_bodies_attach (DgProfile *profile, const gint64 *tags)
{
  g_autofree guint8 *used = g_new0 (guint8, (gsize) profile->n_symbols + 1);
  for (DgId line = 0; line < profile->n_lines; line++)
    used[profile->lines[line].symbol] = TRUE;
  for (DgId frame = 0; frame < profile->n_frames; frame++)
    used[profile->frames[frame].symbol] = TRUE;
  for (DgId site = 0; site < profile->n_call_sites; site++)
    used[profile->call_sites[site].caller] = TRUE;
  if (memchr (used, FALSE, profile->n_symbols) == NULL)
    return;

  if (tags != NULL)
    redirect_calls (profile, used, tags);
  for (DgId site = 0; site < profile->n_call_sites; site++)
    used[profile->call_sites[site].callee] = TRUE;
  if (memchr (used, FALSE, profile->n_symbols) != NULL)
    keep_symbols (profile, used);
}
