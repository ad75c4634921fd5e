/* What the name and the first bytes of a file in a suite's folder say. docs/ci.md has the
 * rules.
 */
#pragma once

#include <gio/gio.h>

typedef struct
{
  char *path;
  /* The benchmark's name, with and without the numbers that may or may not be process ids. */
  char *literal_name;
  char *name;
  /* What tells it from the other processes, threads and dumps of its benchmark. */
  char *piece;
  /* Which of gungraun's runs it is from: "old", "base@NAME", or "" for the latest. */
  char *version;
  /* FALSE unless its name or its content says so. */
  gboolean is_profile;
} DgBenchmarkFile;

/* Blocks. @within is the path from the suite's folder to the file's, or "". NULL for a kind of file
 * that is never a benchmark. */
DgBenchmarkFile *dg_benchmark_file_new (const char *path, const char *within,
                                        GCancellable *cancellable);
void dg_benchmark_file_free (DgBenchmarkFile *file);
