/* One group of a workspace's key file, read into a struct or written from it by a table of keys. */
#pragma once

#include <glib.h>

typedef enum
{
  /* char * and GStrv. */
  DG_KEY_TEXT,
  DG_KEY_TEXTS,
  /* The same. In the file they are relative, with %XX for bytes that are not printable UTF-8. */
  DG_KEY_PATH,
  DG_KEY_PATHS,
  /* An enum or a gboolean. */
  DG_KEY_WORD,
  /* A double. */
  DG_KEY_NUMBER,
} DgKeyType;

/* A table ends in a zeroed one. A key that is absent is NULL or 0, and those are not written. */
typedef struct
{
  const char *name;
  DgKeyType type;
  gsize offset;
  /* For each value of a DG_KEY_WORD, and then NULL. */
  const char *const *words;
} DgKey;

typedef struct
{
  GKeyFile *keys;
  /* What paths are relative to. It is absolute. */
  const char *folder;
  /* The groups of one file share it. It keeps the first bad value: check it once, at the end. */
  GError **error;
  char name[64];
} DgKeyGroup;

/* Makes @group the one of this name in @parent's file. FALSE if the file has none yet. */
gboolean dg_key_group_enter (DgKeyGroup *group, const DgKeyGroup *parent, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* @values is a zeroed struct that the offsets of @table refer to. */
void dg_key_group_read (const DgKeyGroup *group, const DgKey *table, gpointer values);
void dg_key_group_write (const DgKeyGroup *group, const DgKey *table, gconstpointer values);
/* Reports that @key is missing or wrong. */
void dg_key_group_reject (const DgKeyGroup *group, const char *key);
