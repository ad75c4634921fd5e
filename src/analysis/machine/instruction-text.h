/* What objdump's text of an instruction says. Jumps are known for x86 and AArch64; elsewhere they
 * have to come from the profile. Each text may be NULL, for one that is unknown. */
#pragma once

#include <glib.h>

typedef enum
{
  /* A call does so too. */
  DG_EXIT_GOES_ON,
  DG_EXIT_BRANCHES,
  DG_EXIT_JUMPS,
  DG_EXIT_RETURNS,
} DgInstructionExit;

/* Sets @target, which may be NULL, for a jump or branch that names its address. */
DgInstructionExit dg_instruction_get_exit (const char *text, guint64 *target);
/* "rep stos" and its kin, which Callgrind counts once for each round. */
gboolean dg_instruction_repeats (const char *text);
gboolean dg_instruction_is_padding (const char *text);

/* "je 3f90 <bill(long)+0x30>" becomes "je 3f90 <bill+0x30>": C++ names run to hundreds of
 * characters. */
char *dg_instruction_shorten (const char *text);
/* Leaves out what differs when the same code is placed elsewhere or renamed: addresses, places
 * inside a function, and displacements from the program counter. */
char *dg_instruction_dup_key (const char *text);
