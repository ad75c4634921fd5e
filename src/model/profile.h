/* What one profile contains. It is immutable and reference-counted, so threads share it freely.
 *
 * A cost table has a row of n_events costs for each item: see dg_profile_costs(). Strings are
 * valid UTF-8, but may hold any character except NUL and newline. */
#pragma once

#include "model/event.h"
#include "model/id-groups.h"
#include "model/string-pool.h"
#include "model/traits.h"
#include "model/warnings.h"

/* Those of a profiler that is not known. */
extern const DgTraits dg_no_traits;

/* One (object, file, name) as the file spells it. All three are string ids. */
typedef struct
{
  DgId object;
  DgId file;
  DgId name;
  /* @name without Callgrind's recursion level and caller chain: "f" for "f'2'g'h". */
  DgId base_name;
  /* An activation inside another of the same function: "f'2". */
  guint8 nested;
  guint8 has_context;
  /* The function's code inside others. The counts of the calls to it are only estimates, for the
   * findings to weigh, and are never shown. */
  guint8 inlined;
  /* Some of its activations are nested and some are not. */
  guint8 may_nest;
} DgSymbol;

/* Where self cost was spent. @file differs from the symbol's for inlined code. Line 0 is unknown.
 */
typedef struct
{
  DgId symbol;
  DgId file;
  guint32 line;
} DgLine;

/* All calls from one line of @caller to @callee. Its costs are inclusive. */
typedef struct
{
  DgId caller;
  DgId callee;
  DgId file;
  guint32 line;
  gint64 count;
} DgCallSite;

/* A node of the tree of sampled stacks. A parent comes before its children; a root has DG_NO_ID. */
typedef struct
{
  DgId parent;
  DgId symbol;
} DgFrame;

/* One dump of one thread, or one appended run. Numbers that the file does not give are 0. */
typedef struct
{
  /* Index into files. */
  guint32 file;
  gint64 pid;
  gint64 dump;
  gint64 thread;
  const char *trigger;
  const char *command;
  /* FALSE when it was left out on request. Its totals are known all the same. */
  gboolean included;
} DgPart;

/* A file as it was when it was read. */
typedef struct
{
  /* In the file system's encoding, as the caller gave it; "-" is standard input. */
  char *path;
  /* FALSE for a pipe, which cannot be read again. */
  gboolean regular;
  guint64 size;
  gint64 modified_usec;
  guint64 device;
  guint64 inode;
} DgProfileFile;

/* Starts the comments in which an exported diff keeps its exact data. */
#define DG_SAVED_DIFF_PREFIX "#% "

typedef struct DgProfile DgProfile;

/* One of the repeated runs that a mean was made from. */
typedef struct
{
  DgProfile *profile;
  /* For each of the run's symbols, its id in the mean. */
  DgId *symbol_in_mean;
} DgRun;

struct DgProfile
{
  /* What to call it: the base name of the file that was asked for. */
  const char *title;
  const DgTraits *traits;
  /* Header lines; "" where there is none. */
  const char *creator;
  const char *command;
  /* The distinct "desc:" lines, less the key and those that describe a part. */
  const char **descriptions;
  guint32 n_descriptions;
  /* Of a saved diff: its lines with DG_SAVED_DIFF_PREFIX, less the prefix. NULL for none. */
  char *saved_diff;

  DgProfileFile *files;
  guint32 n_files;
  DgPart *parts;
  DgCost *part_costs;
  guint32 n_parts;

  DgEvent *events;
  guint32 n_events;
  /* The file's own "event: A = ..." formulas. */
  DgDerivedEvent *derived_events;
  guint32 n_derived_events;
  /* Per event: the sum of self costs, and of their absolute values. Neither has overflowed. */
  DgCost *totals;
  DgCost *magnitudes;

  DgStringPool *strings;

  DgSymbol *symbols;
  DgCost *symbol_costs;
  guint32 n_symbols;

  /* A symbol's lines add up to its self cost exactly. In no particular order. */
  DgLine *lines;
  DgCost *line_costs;
  guint32 n_lines;

  DgCallSite *call_sites;
  DgCost *call_site_costs;
  guint32 n_call_sites;

  /* Real stacks, from a sampler. The costs are those of the samples that end at the frame, and
   * frame_samples is a table of the same shape that counts them. Each caller and callee on a
   * stack also has a call site, but analysis takes costs of calls from the stacks. A site has a
   * cost only if the traits place calls: that of the stacks whose innermost frame of the caller
   * makes the call. */
  DgFrame *frames;
  DgCost *frame_costs;
  DgCost *frame_samples;
  guint32 n_frames;

  /* Only in a mean of repeated runs. */
  DgRun *runs;
  guint32 n_runs;
  /* Per call site, its count over all of them. The site's own is rounded. */
  gint64 *summed_counts;

  /* FALSE where counts are unknown or are really sample counts. */
  gboolean has_call_counts;
  /* Nested activations have symbols of their own, so an outer one never contains itself. */
  gboolean marks_recursion;
  gboolean has_instructions;
  /* Cut short, or at odds with its own totals. A warning says how. */
  gboolean damaged;
  /* One dump of a run that had others, which may be just what the user wants. */
  gboolean lacks_dumps;
  DgWarnings warnings;

  /* Only in a variant: the profile as it was read, which owns all that the two share. */
  DgProfile *plain;
  /* For each of its symbols, the one here that has what is not inlined into it. */
  DgId *symbol_of_plain;

  /*< private >*/
  gint ref_count;
  void (*on_free) (const DgProfile *profile);
};

DgProfile *dg_profile_ref (const DgProfile *profile);
void dg_profile_unref (DgProfile *profile);

/* @plain with the symbols, lines, call sites and runs of @tables, which has the same events and
 * totals, and with the @notices among its warnings. It takes @tables, which nobody else has. */
DgProfile *dg_profile_new_variant (const DgProfile *plain, DgProfile *tables,
                                   const DgWarnings *notices);

/* For a cache that holds no reference: @on_free runs before the profile is freed, on any thread,
 * and from then on dg_profile_try_ref() gives NULL. Set it before the profile is shared. */
void dg_profile_watch_free (DgProfile *profile, void (*on_free) (const DgProfile *profile));
DgProfile *dg_profile_try_ref (DgProfile *profile);

/* Sets the symbols' costs, the totals and the magnitudes of a profile that is not yet shared. */
void dg_profile_sum_lines (DgProfile *profile);

/* The column of the recorded event @name, or DG_NO_ID. */
guint32 dg_profile_find_event (const DgProfile *profile, const char *name);
/* @formula, which is over the events of @from, over those of @to. Free it with dg_formula_clear().
 */
DgFormula dg_profile_translate_formula (const DgProfile *from, const DgFormula *formula,
                                        const DgProfile *to);
/* FALSE if any of it came through a pipe. */
gboolean dg_profile_can_be_read_again (const DgProfile *profile);
/* As an "event:" line would have it. */
char *dg_profile_spell_formula (const DgProfile *profile, const DgFormula *formula);

static inline gboolean
dg_profile_has_samples (const DgProfile *profile)
{
  return profile->n_frames > 0 && !profile->traits->traces_stacks;
}

/* A measure of how long a pass over it takes. */
static inline gsize
dg_profile_count_items (const DgProfile *profile)
{
  return (gsize) profile->n_symbols + profile->n_call_sites + profile->n_frames;
}

static inline const DgProfile *
dg_profile_get_plain (const DgProfile *profile)
{
  return profile->plain != NULL ? profile->plain : profile;
}

/* Whether its call sites say what each line's calls cost. */
static inline gboolean
dg_profile_places_calls (const DgProfile *profile)
{
  return profile->n_frames == 0 || profile->traits->places_calls;
}

static inline const char *
dg_profile_string (const DgProfile *profile, DgId id)
{
  return dg_string_pool_get (profile->strings, id);
}

/* Tells @pool that it will soon be asked for the profile's string @id. */
static inline void
dg_profile_announce_string (const DgProfile *profile, DgId id, const DgStringPool *pool)
{
  dg_string_pool_expect (pool, dg_profile_string (profile, id),
                         dg_string_pool_get_length (profile->strings, id));
}

/* Row @item of @table, which is one of the profile's cost tables. */
static inline const DgCost *
dg_profile_costs (const DgProfile *profile, const DgCost *table, DgId item)
{
  return table + (gsize) item * profile->n_events;
}

/* Whether @text is one of the ways that producers spell an unknown name, file or object. */
gboolean dg_name_is_unknown (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgProfile, dg_profile_unref)
