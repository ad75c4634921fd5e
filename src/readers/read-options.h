/* What to take from a profile as it is read. */
#pragma once

#include <gio/gio.h>

#include "model/profile.h"
#include "readers/input/progress.h"

/* The user's choice. A zeroed struct takes everything. */
typedef struct
{
  /* Indices into the profile's parts, ascending. None means all. */
  guint32 *parts;
  guint32 n_parts;
  /* Keep only the samples of these commands, objects and threads. NULL means all. */
  GStrv commands;
  GStrv objects;
  GStrv threads;
} DgReadFilter;

/* @copy is overwritten, not cleared. */
void dg_read_filter_copy (DgReadFilter *copy, const DgReadFilter *filter);
void dg_read_filter_clear (DgReadFilter *filter);
gboolean dg_read_filter_equal (const DgReadFilter *a, const DgReadFilter *b);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgReadFilter, dg_read_filter_clear)

typedef enum
{
  DG_INSTRUCTION_SELF,
  DG_INSTRUCTION_CALL,
  DG_INSTRUCTION_JUMP,
  DG_INSTRUCTION_BRANCH,
} DgInstructionKind;

/* One line of a --dump-instr=yes profile. An address can come many times. */
typedef struct
{
  DgInstructionKind kind;
  /* The symbol's strings. They stay valid, and at one address, throughout the read. */
  const char *object;
  const char *file;
  const char *name;
  /* Those of a call's symbol; NULL for any other kind. */
  const char *callee_object;
  const char *callee_file;
  const char *callee;
  guint64 address;
  /* Not the symbol's file where the code was inlined. */
  const char *source_file;
  guint32 line;
  /* By the profile's columns; those from @n_costs on are 0. None for a jump or branch. */
  const DgCost *costs;
  guint32 n_costs;
  /* Of a call, jump or branch: where to and how often. A branch ran @executed times. */
  guint64 target;
  gint64 count;
  gint64 executed;
} DgInstruction;

typedef void (*DgInstructionFunc) (const DgInstruction *instruction, gpointer user_data);

/* Borrows all that it points to. A zeroed struct is the default. */
typedef struct
{
  const DgReadFilter *filter;
  DgProgress *progress;
  GCancellable *cancellable;
  /* An atomic count of the cores that have nothing to do, or NULL. A reader may take some, to scan
   * ahead of the calling thread, and gives them back. */
  gint *idle_cores;
  /* Sends all text through the general parser. The fast paths are tested against this. */
  gboolean plain;
  /* Profiles do not keep instructions; this sees those of the chosen parts go by. */
  DgInstructionFunc on_instruction;
  gpointer user_data;
} DgReadOptions;
