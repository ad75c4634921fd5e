#include "jobs/profile-cache.h"

#include <string.h>

static GMutex lock;
/* The second owns the keys. A profile that was read again stays only in that one. */
static GHashTable *profile_of_key;
static GHashTable *key_of_profile;

static void
append_words (GString *key, GStrv words)
{
  for (; words != NULL && *words != NULL; words++)
    g_string_append_printf (key, "%zu:%s", strlen (*words), *words);
  g_string_append_c (key, ';');
}

static char *
make_key (const char *path, const DgReadFilter *filter)
{
  GString *key = g_string_new (NULL);
  for (guint32 i = 0; i < filter->n_parts; i++)
    g_string_append_printf (key, "%u,", filter->parts[i]);
  append_words (key, filter->commands);
  append_words (key, filter->objects);
  append_words (key, filter->threads);
  return g_string_free (g_string_append (key, path), FALSE);
}

static void
forget (const DgProfile *profile)
{
  g_mutex_lock (&lock);
  const char *key = g_hash_table_lookup (key_of_profile, profile);
  if (g_hash_table_lookup (profile_of_key, key) == profile)
    g_hash_table_remove (profile_of_key, key);
  g_hash_table_remove (key_of_profile, profile);
  g_mutex_unlock (&lock);
}

DgProfile *
dg_profile_cache_find (const char *path, const DgReadFilter *filter)
{
  g_autofree char *key = make_key (path, filter);
  g_mutex_lock (&lock);
  DgProfile *profile = profile_of_key != NULL ? g_hash_table_lookup (profile_of_key, key) : NULL;
  if (profile != NULL)
    profile = dg_profile_try_ref (profile);
  g_mutex_unlock (&lock);
  return profile;
}

void
dg_profile_cache_add (const char *path, const DgReadFilter *filter, DgProfile *profile)
{
  char *key = make_key (path, filter);
  dg_profile_watch_free (profile, forget);
  g_mutex_lock (&lock);
  if (profile_of_key == NULL)
    {
      profile_of_key = g_hash_table_new (g_str_hash, g_str_equal);
      key_of_profile = g_hash_table_new_full (NULL, NULL, NULL, g_free);
    }
  g_hash_table_replace (profile_of_key, key, profile);
  g_hash_table_insert (key_of_profile, profile, key);
  g_mutex_unlock (&lock);
}
