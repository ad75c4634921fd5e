/* How profilers and runtimes spell frames. */
#pragma once

typedef struct
{
  /* Text that every match holds, which saves trying the pattern on most names. */
  const char *hint;
  /* PCRE. The groups "file", "line", "command", "pid" and "thread" are kept. */
  const char *pattern;
  /* What the match becomes. */
  const char *replacement;
} DgSpelling;

/* Each list ends in a row without a pattern. */

/* What varies within one function. All that match apply, in order. */
extern const DgSpelling dg_frame_decorations[];
/* A file or line in the name. The first that matches applies. */
extern const DgSpelling dg_frame_locations[];
/* Objects that are named after a process or a compilation. */
extern const DgSpelling dg_object_decorations[];
/* The start of a folded stack, where it names a process or a thread. The hint is in the first
 * frame. */
extern const DgSpelling dg_thread_frames[];
