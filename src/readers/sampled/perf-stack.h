/* The stack of the sample that is being read, as perf prints it: the innermost frame first. */
#pragma once

#include "readers/sampled/perf-line.h"
#include "readers/sampled/sample-tally.h"

typedef struct DgPerfStack DgPerfStack;

/* A frame with ids for its text. */
typedef struct
{
  /* Its name is empty where perf gives none. */
  DgSampleFrame frame;
  /* The frame's object as perf spells it. */
  DgId object;
  gboolean inlined;
  guint64 address;
} DgPerfEntry;

/* Borrows @reading. */
DgPerfStack *dg_perf_stack_new (const DgReading *reading);
void dg_perf_stack_free (DgPerfStack *stack);

void dg_perf_stack_reset (DgPerfStack *stack);
DgPerfEntry dg_perf_stack_resolve (DgPerfStack *stack, const DgPerfFrame *frame);
gboolean dg_perf_stack_push (DgPerfStack *stack, const DgPerfEntry *entry, GError **error);
/* Takes the line that -F +srcline prints under the frame pushed last. */
void dg_perf_stack_add_source_line (DgPerfStack *stack, DgSpan text);
/* Whether the outermost frame so far has had a caller in every earlier stack that held it. */
gboolean dg_perf_stack_looks_cut (const DgPerfStack *stack);
/* Sets the frames, file and line of @sample, which last until the next reset, and its object unless
 * it has one. */
void dg_perf_stack_finish (DgPerfStack *stack, DgSample *sample);
/* Warns of what the stacks so far have lost. */
void dg_perf_stack_warn (const DgPerfStack *stack);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgPerfStack, dg_perf_stack_free)
