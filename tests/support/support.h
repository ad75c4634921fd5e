/* What the C tests share. Each function aborts the test on an error. */
#pragma once

#include "jobs/diff-job.h"

/* g_test_init() with private folders and the C locale. */
void dg_test_init (int *argc, char ***argv);

/* The running test's own folder, which goes when the program ends. */
const char *dg_test_get_folder (void);
/* Writes @name into that folder, and returns its path.
 * A negative @length means up to the NUL. */
char *dg_test_write_file (const char *name, const char *bytes, gssize length);
/* With all that it holds. */
void dg_test_remove_folder (const char *path);
/* The path of a file under tests/fixtures. */
char *dg_test_fixture (const char *name);

DgProfile *dg_test_read_text (const char *text);
/* Compares two profiles that are given as text. @options may be NULL. */
DgDiff *dg_test_diff_texts (const char *before, const char *after, const DgMatchOptions *options);
DgId dg_test_find_row (const DgDiff *diff, const char *name);

/* The callgrind text of a simulated run of up to @n_functions functions, with the events Ir and Dr,
 * recursion, namesakes and inlined files. Its calls agree with its self costs, and two such
 * profiles share most of their names. */
char *dg_test_random_profile (GRand *rand, guint32 n_functions);
/* The same, which also adds each function's true inclusive Ir to @inclusive. */
char *dg_test_simulate_run (GRand *rand, guint32 n_functions, gint64 *inclusive);
