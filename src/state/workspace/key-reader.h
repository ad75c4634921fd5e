/* Reads typed values from one group of a workspace. A key that is absent gives NULL, FALSE or 0.
 * So does a bad value, and the first of these is kept as the error: check it once, at the end. */
#pragma once

#include <glib.h>

typedef struct
{
  GKeyFile *keys;
  /* What paths are relative to. */
  const char *folder;
  /* Never NULL; readers of one file share it. */
  GError **error;
  char group[64];
} DgKeyReader;

/* Makes @reader read the group of this name in @file's keys. FALSE if there is no such group. */
gboolean dg_key_reader_enter (DgKeyReader *reader, const DgKeyReader *file, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Reports that @key is missing or wrong. */
void dg_key_reader_reject (const DgKeyReader *reader, const char *key);

char *dg_key_reader_text (const DgKeyReader *reader, const char *key);
GStrv dg_key_reader_list (const DgKeyReader *reader, const char *key);
char *dg_key_reader_path (const DgKeyReader *reader, const char *key);
GStrv dg_key_reader_paths (const DgKeyReader *reader, const char *key);
gboolean dg_key_reader_flag (const DgKeyReader *reader, const char *key);
/* The index of the value in @words, which ends in NULL. */
guint dg_key_reader_word (const DgKeyReader *reader, const char *key, const char *const *words);
/* A whole number from 1 up, parsed from @text, which is @key's value or an item of it. */
guint32 dg_key_reader_ordinal (const DgKeyReader *reader, const char *key, const char *text);
