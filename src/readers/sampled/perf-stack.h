/* The stack of the sample that is being read, as perf prints it: the innermost frame first. */
#pragma once

#include "readers/sampled/perf-line.h"
#include "readers/sampled/sample-tally.h"

typedef struct DgPerfStack DgPerfStack;

/* Borrows @builder, for its strings. */
DgPerfStack *dg_perf_stack_new (DgProfileBuilder *builder);
void dg_perf_stack_free (DgPerfStack *stack);

void dg_perf_stack_reset (DgPerfStack *stack);
guint32 dg_perf_stack_get_depth (const DgPerfStack *stack);
void dg_perf_stack_push (DgPerfStack *stack, const DgPerfFrame *frame);
/* Takes the line that -F +srcline prints under the frame pushed last. */
void dg_perf_stack_add_source_line (DgPerfStack *stack, DgSpan text);
/* Whether the outermost frame so far has had a caller in every earlier stack that held it. */
gboolean dg_perf_stack_looks_cut (const DgPerfStack *stack);
/* Sets the frames, file and line of @sample. They last until the next reset. */
void dg_perf_stack_finish (DgPerfStack *stack, DgSample *sample);
