/* All that decides a diff, as plain values: what the command line parses and a workspace saves. */
#pragma once

#include "analysis/matching/match-options.h"
#include "analysis/measure.h"
#include "model/profile-merge.h"
#include "readers/read-options.h"
#include "state/source-locations.h"

/* The files of one side, or of one point of a history. A zeroed struct is a side that is still
 * waiting for them. */
typedef struct
{
  GStrv paths;
  /* How several paths become one profile. */
  DgMergeMode merge;
  /* Applies to each path. */
  DgReadFilter filter;
  /* Debug files, or unstripped twins, of its binaries. NULL for none. */
  GStrv debug_files;

  /* What a project recorded it from, if one did: "v1.4", that commit's subject and date, and its
   * sources. They do not make two inputs differ. */
  char *title;
  char *detail;
  DgSourceLocation source;
} DgInput;

/* With one side only, it is a plain profile, or an exported diff that holds both. */
typedef struct
{
  DgInput inputs[DG_N_SIDES];
  DgMatchOptions match;
  DgMeasure measure;
} DgRequest;

/* A borrowed input of one whole file, which lasts to the end of the block. */
#define DG_INPUT_OF(path) (&(const DgInput){ .paths = (char *[]){ (char *) (path), NULL } })

/* Replaces @input with a copy of @other, which may be part of it. */
void dg_input_set (DgInput *input, const DgInput *other);
void dg_input_clear (DgInput *input);
DgInput *dg_input_dup (const DgInput *input);
void dg_input_free (DgInput *input);
gboolean dg_input_equal (const DgInput *a, const DgInput *b);
/* Blocks. The paths to read: see dg_run_files_drop_siblings(). */
GStrv dg_input_list_runs (const DgInput *input, GCancellable *cancellable);

static inline gboolean
dg_input_is_empty (const DgInput *input)
{
  return input->paths == NULL || input->paths[0] == NULL;
}

/* Either path may be NULL. */
DgRequest *dg_request_new (const char *before, const char *after);
DgRequest *dg_request_copy (const DgRequest *request);
void dg_request_free (DgRequest *request);
void dg_request_swap_sides (DgRequest *request);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgInput, dg_input_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgRequest, dg_request_free)
