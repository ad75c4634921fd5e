/* The definitions whose code differs between the two sides. One that only moved is no edit. */
#pragma once

#include "analysis/edits/source-file.h"
#include "analysis/source/sequence-match.h"

/* One side of a definition, or all that its file has outside definitions. */
typedef struct
{
  const DgSourceFile *file;
  const DgSourceVersion *version;
  /* NULL for what is outside. */
  const DgDefinition *definition;
  /* Of guint32: the numbers of its lines that hold code. */
  GArray *numbers;
} DgBody;

typedef struct
{
  /* On a side that lacks it, it has no file and no lines. */
  DgBody sides[DG_N_SIDES];
  /* Pairs the equal lines, by their places in the bodies. */
  DgSequenceMatch match;
  /* Whether any line at or near a change ran. */
  gboolean change_ran;
} DgEdit;

/* Of DgEdit. They borrow from @files. */
GPtrArray *dg_edits_find (const DgSourceFiles *files);

/* The side that speaks for it: After, if it is there. */
static inline const DgBody *
dg_edit_get_main_body (const DgEdit *edit)
{
  return &edit->sides[edit->sides[DG_AFTER].file != NULL ? DG_AFTER : DG_BEFORE];
}

static inline guint32
dg_body_get_number (const DgBody *body, guint32 i)
{
  return g_array_index (body->numbers, guint32, i);
}

static inline const DgSourceLine *
dg_body_get_line (const DgBody *body, guint32 i)
{
  return dg_source_version_get_line (body->version, dg_body_get_number (body, i));
}
