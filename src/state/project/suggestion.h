/* Commands to start from, for the build systems that Deltagrind knows. */
#pragma once

typedef struct
{
  /* The file at the top of a checkout that tells it. */
  const char *file;
  /* Optimised, with debug information, and fit to run again after an edit. */
  const char *build;
  /* Only a pattern: PROGRAM is for the user to replace. */
  const char *run;
} DgSuggestion;

/* Blocks. NULL when the checkout has none of them. */
const DgSuggestion *dg_suggestion_find (const char *checkout);
