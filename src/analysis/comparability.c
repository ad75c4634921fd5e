#include "analysis/comparability.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/matching/name-keys.h"
#include "model/hash.h"
#include "model/plain-text.h"

static void
check_tools (const DgProfile *before, const DgProfile *after, DgWarnings *warnings)
{
  if (before->traits != after->traits && before->traits->name != NULL &&
      after->traits->name != NULL)
    dg_warnings_add (warnings,
                     /* Translators: each %s is a profiler. */
                     _ ("Before comes from %s and After from %s, which may not count alike"),
                     _ (before->traits->name), _ (after->traits->name));
}

/* With single spaces, since the tools pad these lines differently. */
static char *
dup_description (const DgProfile *profile, const char *key)
{
  GString *text = g_string_new (NULL);
  for (guint32 i = 0; i < profile->n_descriptions && text->len == 0; i++)
    if (g_str_has_prefix (profile->descriptions[i], key))
      for (const char *c = profile->descriptions[i] + strlen (key); *c != '\0'; c++)
        if (*c != ' ' || (text->len > 0 && c[-1] != ' '))
          g_string_append_c (text, *c);
  g_autofree char *spaced = g_string_free (text, FALSE);
  return dg_plain_text (spaced, DG_QUOTED_CHARS);
}

static void
check_caches (const DgProfile *before, const DgProfile *after, DgWarnings *warnings)
{
  static const char *const keys[] = { "I1 cache:", "D1 cache:", "LL cache:" };
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autofree char *old = dup_description (before, keys[i]);
      g_autofree char *new = dup_description (after, keys[i]);
      if (old[0] != '\0' && new[0] != '\0' && strcmp (old, new) != 0)
        dg_warnings_add (
            warnings,
            /* Translators: a cache (I1, D1 or LL), then two descriptions of it. */
            _ ("The simulated %.2s cache differs (%s against %s), so misses do not compare"),
            keys[i], old, new);
    }
}

static void
check_scopes (const DgProfile *before, const DgProfile *after, DgWarnings *warnings)
{
  for (guint32 i = 0; i < before->n_events; i++)
    {
      g_autofree char *key = g_strdup_printf (DG_EVENT_SCOPE_KEY, before->events[i].name);
      g_autofree char *old = dup_description (before, key);
      g_autofree char *new = dup_description (after, key);
      if (g_str_equal (old, new) ||
          dg_profile_find_event (after, before->events[i].name) == DG_NO_ID)
        continue;
      g_autofree char *name = dg_plain_text (before->events[i].name, DG_QUOTED_CHARS);
      dg_warnings_add (
          warnings,
          /* Translators: each %s%s is an event, such as "cycles:u" or "cycles". */
          _ ("Before counts %s%s and After %s%s, so only one of them covers the kernel "
             "or user space"),
          name, old, name, new);
      return;
    }
}

static gboolean
counts_pages (const DgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_descriptions; i++)
    if (g_str_equal (profile->descriptions[i], DG_HEAP_OF_PAGES))
      return TRUE;
  return FALSE;
}

/* From "__strlen_*" to "__strlen_avx2", for the variants that @profile has and @other lacks. */
static GHashTable *
collect_own_cpu_variants (const DgProfile *profile, const DgProfile *other)
{
  GHashTable *variants = g_hash_table_new_full (dg_hash_text, g_str_equal, g_free, NULL);
  g_auto (DgNameKeys) keys;
  dg_name_keys_init (&keys);
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      const char *name = dg_profile_string (profile, profile->symbols[id].base_name);
      if (name[0] != '_' || name[1] != '_' ||
          dg_string_pool_find (other->strings, name, strlen (name)) != DG_NO_ID)
        continue;
      dg_name_keys_parse (&keys, name);
      if (keys.traits.is_cpu_variant)
        g_hash_table_insert (variants, g_strdup (keys.shape->str), (gpointer) name);
    }
  return variants;
}

static void
check_cpu_variants (const DgProfile *before, const DgProfile *after, DgWarnings *warnings)
{
  g_autoptr (GHashTable) gone = collect_own_cpu_variants (before, after);
  g_autoptr (GHashTable) added = collect_own_cpu_variants (after, before);
  g_autoptr (GList) shapes = g_list_sort (g_hash_table_get_keys (added), (GCompareFunc) strcmp);
  for (const GList *shape = shapes; shape != NULL; shape = shape->next)
    if (g_hash_table_contains (gone, shape->data))
      {
        g_autofree char *old =
            dg_plain_text (g_hash_table_lookup (gone, shape->data), DG_QUOTED_CHARS);
        g_autofree char *new =
            dg_plain_text (g_hash_table_lookup (added, shape->data), DG_QUOTED_CHARS);
        dg_warnings_add (
            warnings,
            _ ("The C library ran code for different CPUs (%s against %s), so its costs "
               "may differ for that reason alone"),
            old, new);
        return;
      }
}

static gboolean
is_whole_run (const DgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_parts; i++)
    if (!profile->parts[i].included)
      return FALSE;
  return !profile->lacks_dumps;
}

gboolean
dg_comparability_lacks_dumps (const DgProfile *profile, const DgProfile *other)
{
  return profile->lacks_dumps && is_whole_run (other);
}

static void
check_dumps (const DgProfile *profile, const DgProfile *other, DgWarnings *warnings)
{
  if (!dg_comparability_lacks_dumps (profile, other))
    return;
  g_autofree char *title = dg_plain_text (profile->title, DG_QUOTED_CHARS);
  dg_warnings_add (warnings,
                   _ ("%s is only one dump of its run, and the other side is a whole run"), title);
}

void
dg_comparability_check (const DgProfile *before, const DgProfile *after, DgWarnings *warnings)
{
  check_dumps (before, after, warnings);
  check_dumps (after, before, warnings);
  check_tools (before, after, warnings);
  check_caches (before, after, warnings);
  if (counts_pages (before) != counts_pages (after))
    dg_warnings_add (
        warnings, "%s",
        _ ("Only one side counts whole pages (--pages-as-heap), so the sizes do not compare"));
  check_scopes (before, after, warnings);
  check_cpu_variants (before, after, warnings);
}
