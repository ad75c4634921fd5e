/* What is true of every profile from one kind of profiler. Code outside the readers asks for a
 * trait, and never who wrote a file. Two profiles come from the same kind if the pointers are
 * equal.
 */
#pragma once

#include <glib.h>

typedef struct
{
  const char *event;
  /* As a file would spell it: "ns". */
  const char *unit;
} DgImpliedUnit;

typedef struct
{
  /* What a saved diff stores; NULL for an unknown profiler. */
  const char *id;
  /* For warnings, untranslated; NULL where there is nothing to say. */
  const char *name;
  /* Of the events whose unit the files leave out. */
  DgImpliedUnit units[2];

  /* Counts machine code, so costs repeat from run to run and lines come from debug information. */
  gboolean is_exact;
  /* Holds stacks and no calls. */
  gboolean is_sampled;
  /* Holds stacks too, but of all that happened, so their costs have no sampling error. */
  gboolean traces_stacks;
  /* Its stacks have the lines that call, and the call sites have costs. */
  gboolean places_calls;
  /* An inlined function is a frame with its own file, and with no namespace in its name. */
  gboolean has_bare_frames;
  /* Its parts are moments, of which just one is included. */
  gboolean has_snapshots;
  /* Cuts off the stacks that have less than a hundredth of the total. */
  gboolean omits_small_stacks;
  /* A quote in a name starts a recursion level or a caller: "f'2'g". */
  gboolean marks_contexts;
  /* Files inlined code as the same name under another file. */
  gboolean splits_by_file;
  gboolean lacks_objects;
  /* Has one name for all code without symbols. */
  gboolean pools_unnamed_code;
  /* A diff that Deltagrind exported. */
  gboolean is_saved_diff;
} DgTraits;
