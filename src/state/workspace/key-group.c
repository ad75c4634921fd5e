#include "state/workspace/key-group.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "state/workspace/workspace.h"

gboolean
dg_key_group_enter (DgKeyGroup *group, const DgKeyGroup *parent, const char *format, ...)
{
  *group = *parent;
  va_list arguments;
  va_start (arguments, format);
  g_vsnprintf (group->name, sizeof group->name, format, arguments);
  va_end (arguments);
  return g_key_file_has_group (group->keys, group->name);
}

void
dg_key_group_reject (const DgKeyGroup *group, const char *key)
{
  if (*group->error == NULL)
    g_set_error (group->error, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_INVALID,
                 _ ("“%s” in [%s] is missing or not valid"), key, group->name);
}

/* GLib 2.74 overwrites its own error at a value's second bad escape, so it must not see one. */
static gboolean
has_sound_value (const DgKeyGroup *group, const char *key, const char *escapes)
{
  if (!g_key_file_has_key (group->keys, group->name, key, NULL))
    return FALSE;
  g_autofree char *value = g_key_file_get_value (group->keys, group->name, key, NULL);
  gboolean sound = g_utf8_validate (value, -1, NULL);
  for (const char *at = strchr (value, '\\'); sound && at != NULL;)
    {
      sound = at[1] != '\0' && strchr (escapes, at[1]) != NULL;
      at = sound ? strchr (at + 2, '\\') : NULL;
    }
  if (!sound)
    dg_key_group_reject (group, key);
  return sound;
}

static void
restore_path (const DgKeyGroup *group, const char *key, char **path)
{
  g_autofree char *relative = g_uri_unescape_string (*path, NULL);
  if (relative == NULL || *relative == '\0')
    {
      dg_key_group_reject (group, key);
      return;
    }
  g_free (*path);
  *path = dg_path_make_absolute (relative, group->folder);
  /* The first release wrote ".." for the folder above a link's name. */
  char *as_text = g_canonicalize_filename (relative, group->folder);
  const gboolean is_as_text = !g_str_equal (as_text, *path) &&
                              !g_file_test (*path, G_FILE_TEST_EXISTS) &&
                              g_file_test (as_text, G_FILE_TEST_EXISTS);
  g_free (is_as_text ? *path : as_text);
  if (is_as_text)
    *path = as_text;
}

static guint
find_word (const DgKeyGroup *group, const DgKey *key)
{
  g_autofree char *text =
      g_strstrip (g_key_file_get_string (group->keys, group->name, key->name, NULL));
  for (guint i = 0; key->words[i] != NULL; i++)
    if (g_str_equal (text, key->words[i]))
      return i;
  dg_key_group_reject (group, key->name);
  return 0;
}

void
dg_key_group_read (const DgKeyGroup *group, const DgKey *table, gpointer values)
{
  for (const DgKey *key = table; key->name != NULL; key++)
    {
      gpointer value = G_STRUCT_MEMBER_P (values, key->offset);
      const gboolean is_list = key->type == DG_KEY_TEXTS || key->type == DG_KEY_PATHS;
      if (!has_sound_value (group, key->name, is_list ? "snrt\\;" : "snrt\\"))
        continue;
      if (key->type == DG_KEY_WORD)
        *(guint *) value = find_word (group, key);
      else if (key->type == DG_KEY_NUMBER)
        *(double *) value = g_key_file_get_double (group->keys, group->name, key->name, NULL);
      else if (is_list)
        *(GStrv *) value =
            g_key_file_get_string_list (group->keys, group->name, key->name, NULL, NULL);
      else
        *(char **) value = g_key_file_get_string (group->keys, group->name, key->name, NULL);

      if (key->type == DG_KEY_PATH)
        restore_path (group, key->name, value);
      else if (key->type == DG_KEY_PATHS)
        for (char **path = *(GStrv *) value; *path != NULL; path++)
          restore_path (group, key->name, path);
    }
}

static char *
make_relative (const char *path, const char *folder)
{
  g_auto (GStrv) to = g_strsplit (path + 1, "/", -1);
  g_auto (GStrv) from = g_strsplit (folder + 1, "/", -1);
  gsize shared = 0;
  while (from[shared] != NULL && g_strcmp0 (from[shared], to[shared]) == 0)
    shared++;

  GString *relative = g_string_new (NULL);
  for (gsize i = shared; from[i] != NULL; i++)
    g_string_append (relative, "../");
  for (gsize i = shared; to[i] != NULL; i++)
    g_string_append_printf (relative, "%s/", to[i]);
  if (relative->len == 0)
    g_string_assign (relative, "./");
  return g_string_free (g_string_truncate (relative, relative->len - 1), FALSE);
}

static char *
store_path (const char *path, const char *folder)
{
  g_autofree char *absolute = dg_path_make_absolute (path, "/");
  g_autofree char *by_name = make_relative (absolute, folder);
  g_autofree char *reached = dg_path_make_absolute (by_name, folder);
  /* ".." leads elsewhere from a folder that is a link. */
  char real[PATH_MAX];
  g_autofree char *relative = g_str_equal (reached, absolute) || realpath (folder, real) == NULL
                                  ? g_steal_pointer (&by_name)
                                  : make_relative (absolute, real);
  return g_uri_escape_string (relative, "/ !#$&'()*+,:=@[]", TRUE);
}

static char *
store_text (const DgKeyGroup *group, const DgKey *key, const char *text)
{
  return key->type == DG_KEY_PATH || key->type == DG_KEY_PATHS ? store_path (text, group->folder)
                                                               : g_utf8_make_valid (text, -1);
}

static void
write_key (const DgKeyGroup *group, const DgKey *key, gconstpointer value)
{
  if (key->type == DG_KEY_WORD && *(const guint *) value != 0)
    g_key_file_set_string (group->keys, group->name, key->name, key->words[*(const guint *) value]);
  if (key->type == DG_KEY_NUMBER && *(const double *) value != 0)
    g_key_file_set_double (group->keys, group->name, key->name, *(const double *) value);
  if ((key->type == DG_KEY_TEXT || key->type == DG_KEY_PATH) && *(char *const *) value != NULL)
    {
      g_autofree char *text = store_text (group, key, *(char *const *) value);
      g_key_file_set_string (group->keys, group->name, key->name, text);
    }
  if ((key->type == DG_KEY_TEXTS || key->type == DG_KEY_PATHS) && *(const GStrv *) value != NULL)
    {
      GStrv items = *(const GStrv *) value;
      g_auto (GStrv) texts = g_new0 (char *, g_strv_length (items) + 1);
      for (gsize i = 0; items[i] != NULL; i++)
        texts[i] = store_text (group, key, items[i]);
      g_key_file_set_string_list (group->keys, group->name, key->name, (const char *const *) texts,
                                  g_strv_length (texts));
    }
}

void
dg_key_group_write (const DgKeyGroup *group, const DgKey *table, gconstpointer values)
{
  for (const DgKey *key = table; key->name != NULL; key++)
    write_key (group, key, G_STRUCT_MEMBER_P (values, key->offset));
}
