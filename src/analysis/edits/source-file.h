/* One file of the program, with each side's text and what its lines cost. */
#pragma once

#include "analysis/deltas.h"
#include "analysis/source/code.h"
#include "model/definition.h"

typedef struct
{
  /* The line without white space and comments. "" if it holds no code. */
  const char *code;
  /* With its calls, in all functions that hold it. */
  DgCost cost;
  gboolean ran;
  /* Index into the definitions, or DG_NO_ID. */
  DgId definition;
} DgSourceLine;

typedef struct
{
  /* As this side's profile has it, or NULL when nothing in the file ran there. */
  const char *recorded;
  /* Where the text is, or would be in a checkout of its revision. */
  char *path;
  /* NULL when it was not found, or is not what was profiled. */
  DgCodeText *text;
  /* One for each line of the text. */
  DgSourceLine *lines;
  /* Of DgDefinition, or NULL. */
  GArray *definitions;
} DgSourceVersion;

typedef struct
{
  DgSourceVersion sides[DG_N_SIDES];
  /* What to search for on a side where it did not run. */
  char *name;
  /* Both sides' versions are known. One without a text then lacks the file. */
  gboolean is_known;
  /* A translated sentence on why they are not, or NULL. */
  char *notice;
  GStringChunk *strings;
} DgSourceFile;

/* The files of a comparison, found by either side's recorded path. */
typedef struct
{
  /* Of DgSourceFile. */
  GPtrArray *files;
  GHashTable *by_recorded[DG_N_SIDES];
} DgSourceFiles;

/* Those in which the program's own functions have lines. They have no texts yet. Without @deltas
 * there are none. */
void dg_source_files_init (DgSourceFiles *files, const DgDeltas *deltas);
void dg_source_files_clear (DgSourceFiles *files);
/* A file in which nothing ran, such as a header. */
DgSourceFile *dg_source_files_add (DgSourceFiles *files, const char *name);
/* Call it once, when the files that ran have their texts. */
void dg_source_files_add_costs (const DgSourceFiles *files, const DgDeltas *deltas);

void dg_source_file_set_text (DgSourceFile *file, DgSide side, DgCodeText *text, const char *path);
/* Whether it is known to have other code on the two sides. */
gboolean dg_source_file_differs (const DgSourceFile *file);

/* Whether the lines that ran hold code. Otherwise the text is of another version. */
gboolean dg_source_version_fits (const DgSourceVersion *version);
/* The identifiers on a line, among empty strings. */
GStrv dg_source_version_list_words (const DgSourceVersion *version, guint32 number);
void dg_source_version_set_definitions (DgSourceVersion *version, GArray *definitions);

static inline guint32
dg_source_version_count_lines (const DgSourceVersion *version)
{
  return version != NULL && version->text != NULL ? version->text->lines->len : 0;
}

/* Lines count from 1. NULL where there is none. */
static inline DgSourceLine *
dg_source_version_get_line (const DgSourceVersion *version, guint32 number)
{
  return number - 1 < dg_source_version_count_lines (version) ? &version->lines[number - 1] : NULL;
}

static inline const char *
dg_source_version_get_text (const DgSourceVersion *version, guint32 number)
{
  return g_array_index (version->text->lines, DgCodeLine, number - 1).text;
}

static inline DgSourceFile *
dg_source_files_find (const DgSourceFiles *files, DgSide side, const char *recorded)
{
  return g_hash_table_lookup (files->by_recorded[side], recorded);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgSourceFiles, dg_source_files_clear)
