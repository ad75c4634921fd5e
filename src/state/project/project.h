/* A git checkout, how to build it and what to run: deltagrind.ini as plain values. */
#pragma once

#include <glib.h>

#define DG_PROJECT_FILE "deltagrind.ini"
/* The group that state/suite/limits.h reads. */
#define DG_PROJECT_LIMITS "Limits"
#define DG_MOST_RECORDED_RUNS 100

typedef enum
{
  DG_RECORDER_CALLGRIND,
  DG_RECORDER_PERF,
  DG_RECORDER_DHAT,
} DgRecorder;

#define DG_N_RECORDERS 3

typedef struct
{
  char *name;
  /* A script for sh, which runs at the top of the scratch clone. */
  char *run;
  /* Collect only inside this function, or NULL. */
  char *inside;
  DgRecorder recorder;
  gboolean simulate_cache;
  /* What the user has said, if anything: see dg_benchmark_dumps_instructions(). */
  gboolean dump_instructions;
  gboolean skip_instructions;
  /* 0 leaves it to how well the program repeats itself. */
  guint n_runs;
} DgBenchmark;

/* They add about a twentieth to a run, and give machine code and exact inlined functions. */
static inline gboolean
dg_benchmark_dumps_instructions (const DgBenchmark *benchmark)
{
  return !benchmark->skip_instructions &&
         (benchmark->dump_instructions || benchmark->recorder == DG_RECORDER_CALLGRIND);
}

/* Owns all that it points to. */
typedef struct
{
  /* Its top, with links resolved. */
  char *checkout;
  /* A script for sh, or NULL when there is nothing to build. */
  char *build;
  /* Paths that every revision takes from the working tree, or NULL. */
  GStrv keep;
  /* Of DgBenchmark, in the file's order. */
  GPtrArray *benchmarks;
} DgProject;

/* Blocks. The project whose checkout holds @path. Without a project file it has no commands. */
DgProject *dg_project_load (const char *path, GError **error);
/* Blocks. A file that does not exist is an empty one. */
gboolean dg_project_file_load (GKeyFile *file, const char *path, GError **error);
/* Blocks. Comments in the file stay. */
gboolean dg_project_save (const DgProject *project, GError **error);
DgProject *dg_project_copy (const DgProject *project);
void dg_project_free (DgProject *project);

/* The project owns it. A NULL @name gives the usual one. */
DgBenchmark *dg_project_add_benchmark (DgProject *project, const char *name);
/* NULL stands for the only one. */
DgBenchmark *dg_project_find_benchmark (const DgProject *project, const char *name, GError **error);
/* Takes "bench/" and "./bench" as "bench", and refuses what lies outside the checkout. */
gboolean dg_project_set_keep (DgProject *project, char *const *paths, GError **error);
/* The value of --recorder, and the suffix of its profiles. */
const char *dg_recorder_get_id (DgRecorder recorder);
gboolean dg_recorder_parse (const char *name, DgRecorder *recorder, GError **error);

/* The text of its project file, were there none yet. */
char *dg_project_to_text (const DgProject *project);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgProject, dg_project_free)
