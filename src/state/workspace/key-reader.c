#include "state/workspace/key-reader.h"

#include <glib/gi18n.h>

#include "state/workspace/stored-path.h"
#include "state/workspace/workspace.h"

gboolean
dg_key_reader_enter (DgKeyReader *reader, const DgKeyReader *file, const char *format, ...)
{
  *reader = *file;
  va_list arguments;
  va_start (arguments, format);
  g_vsnprintf (reader->group, sizeof reader->group, format, arguments);
  va_end (arguments);
  return g_key_file_has_group (reader->keys, reader->group);
}

void
dg_key_reader_reject (const DgKeyReader *reader, const char *key)
{
  if (*reader->error == NULL)
    g_set_error (reader->error, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_INVALID,
                 _ ("“%s” in [%s] is missing or not valid"), key, reader->group);
}

static gboolean
has_key (const DgKeyReader *reader, const char *key)
{
  return g_key_file_has_key (reader->keys, reader->group, key, NULL);
}

/* GLib 2.74 overwrites its own error at a value's second bad escape, so it must not see one. */
static gboolean
has_sound_value (const DgKeyReader *reader, const char *key, const char *escapes)
{
  if (!has_key (reader, key))
    return FALSE;
  g_autofree char *value = g_key_file_get_value (reader->keys, reader->group, key, NULL);
  gboolean sound = g_utf8_validate (value, -1, NULL);
  for (const char *at = strchr (value, '\\'); sound && at != NULL;)
    {
      sound = at[1] != '\0' && strchr (escapes, at[1]) != NULL;
      at = sound ? strchr (at + 2, '\\') : NULL;
    }
  if (!sound)
    dg_key_reader_reject (reader, key);
  return sound;
}

char *
dg_key_reader_text (const DgKeyReader *reader, const char *key)
{
  if (!has_sound_value (reader, key, "snrt\\"))
    return NULL;
  return g_key_file_get_string (reader->keys, reader->group, key, NULL);
}

GStrv
dg_key_reader_list (const DgKeyReader *reader, const char *key)
{
  if (!has_sound_value (reader, key, "snrt\\;"))
    return NULL;
  return g_key_file_get_string_list (reader->keys, reader->group, key, NULL, NULL);
}

/* Takes @stored. */
static char *
restore_path (const DgKeyReader *reader, const char *key, char *stored)
{
  char *path = dg_path_restore (stored, reader->folder);
  if (path != NULL)
    {
      g_free (stored);
      return path;
    }
  dg_key_reader_reject (reader, key);
  return stored;
}

char *
dg_key_reader_path (const DgKeyReader *reader, const char *key)
{
  char *stored = dg_key_reader_text (reader, key);
  return stored != NULL ? restore_path (reader, key, stored) : NULL;
}

GStrv
dg_key_reader_paths (const DgKeyReader *reader, const char *key)
{
  GStrv paths = dg_key_reader_list (reader, key);
  for (gsize i = 0; paths != NULL && paths[i] != NULL; i++)
    paths[i] = restore_path (reader, key, paths[i]);
  return paths;
}

guint
dg_key_reader_word (const DgKeyReader *reader, const char *key, const char *const *words)
{
  g_autofree char *text = dg_key_reader_text (reader, key);
  if (text == NULL)
    return 0;
  g_strstrip (text);
  for (guint i = 0; words[i] != NULL; i++)
    if (g_str_equal (text, words[i]))
      return i;
  dg_key_reader_reject (reader, key);
  return 0;
}

gboolean
dg_key_reader_flag (const DgKeyReader *reader, const char *key)
{
  return dg_key_reader_word (reader, key, (const char *const[]){ "false", "true", NULL }) == 1;
}

guint32
dg_key_reader_ordinal (const DgKeyReader *reader, const char *key, const char *text)
{
  guint64 number = 0;
  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, 1, G_MAXINT32, &number, NULL))
    dg_key_reader_reject (reader, key);
  return (guint32) number;
}
