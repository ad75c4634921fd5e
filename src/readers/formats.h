/* The formats that can be read. A new one is a file that defines a DgFormat, which is declared here
 * and has a row in formats.c. */
#pragma once

#include "readers/reading.h"

typedef struct
{
  const char *name;
  /* Of the profilers that write it. The first are the profile's unless @read sets others. */
  const DgTraits *traits;
  gsize n_traits;
  /* @head is the first 64 KiB of the stream, or all of it, and is not empty. */
  gboolean (*detect) (DgSpan head);
  /* Its error has no file or line: the caller adds those of @reading. */
  gboolean (*read) (DgReading *reading, GError **error);
} DgFormat;

extern const DgFormat dg_format_callgrind;
extern const DgFormat dg_format_dhat;
extern const DgFormat dg_format_folded;
extern const DgFormat dg_format_massif;
extern const DgFormat dg_format_perf_data;
extern const DgFormat dg_format_perf_script;
extern const DgFormat dg_format_pprof;
extern const DgFormat dg_format_pstats;
extern const DgFormat dg_format_speedscope;
extern const DgFormat dg_format_v8;

/* NULL for a file that is no profile; the error then says what it is instead. */
const DgFormat *dg_formats_detect (DgSpan head, GError **error);
/* By the id that a saved diff stores. One that is not known has no traits. */
const DgTraits *dg_formats_find_traits (const char *id);
