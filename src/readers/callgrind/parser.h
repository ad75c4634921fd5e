/* The state of reading one callgrind file, shared by the files that parse its kinds of line.
 * docs/formats.md lists where real files depart from the specification. */
#pragma once

#include "model/profile-limits.h"
#include "readers/callgrind/fields.h"
#include "readers/callgrind/name-table.h"
#include "readers/callgrind/scanner.h"
#include "readers/reading.h"

/* The profilers that can be told apart, in the order of dg_callgrind_producers. */
typedef enum
{
  DG_PRODUCER_CALLGRIND,
  DG_PRODUCER_CACHEGRIND,
  DG_PRODUCER_XDEBUG,
  DG_PRODUCER_DELTAGRIND,
  DG_PRODUCER_OTHER,
} DgProducer;

extern const DgTraits dg_callgrind_producers[DG_PRODUCER_OTHER];

typedef enum
{
  DG_NAMES_OF_OBJECTS,
  DG_NAMES_OF_FILES,
  DG_NAMES_OF_FUNCTIONS,
  DG_N_NAME_SPACES,
} DgNameSpace;

/* What the next cost line is. */
typedef enum
{
  DG_AWAITING_SELF,
  DG_AWAITING_CALL,
  DG_AWAITING_JUMP,
} DgAwaiting;

/* A name as one line gave it. Without a number it has no entry, and its tag is 0. */
typedef struct
{
  DgId string;
  guint32 tag;
  DgNameEntry *entry;
} DgNameUse;

typedef struct
{
  /* NULL between parts. */
  DgPart *part;
  /* The keys that name a part: one that comes again starts the next. */
  guint seen_keys;
  gboolean has_costs;
  /* Nothing may follow its "totals:" line. */
  gboolean is_closed;
  /* By the builder's columns. The line numbers are 0 where the line has not come. */
  DgCost totals[DG_MAX_EVENTS];
  guint64 totals_line;
  DgCost summary[DG_MAX_EVENTS];
  guint64 summary_line;
} DgPartState;

typedef struct
{
  DgReading *reading;
  DgProfileBuilder *builder;
  GError *error;

  DgCostColumns columns;
  /* The builder's column for each of the file's, and whether those are the same. */
  guint32 column_of_event[DG_MAX_EVENTS];
  gboolean events_are_in_order;
  DgCost reordered[DG_MAX_EVENTS];

  DgNameTable names[DG_N_NAME_SPACES];
  DgId object;
  DgId file;
  DgId source_file;
  DgNameUse function;
  /* DG_NO_ID until a cost line needs it, and between parts. */
  DgId symbol;
  guint64 base_line;
  guint64 base_address;

  DgAwaiting awaiting;
  /* DG_NO_ID where they are the caller's. */
  DgId callee_object;
  DgId callee_file;
  DgNameUse callee;
  /* The call or jump that waits for its second line. */
  DgInstruction transfer;

  DgPartState current;
  /* What a part takes over from the one before it, and the sums of all of those. */
  DgPart previous;
  DgCost earlier_costs[DG_MAX_EVENTS];
  guint32 n_parts;

  /* What tells the producer. */
  DgProducer producer;
  gboolean promises_totals;
  gboolean describes_caches;
  gboolean has_callgrind_header;
  gboolean has_calls_or_objects;
  gboolean has_counts;
  gboolean is_cut;
} DgParser;

/* parser.c */
DgParser *dg_parser_new (DgReading *reading);
void dg_parser_free (DgParser *parser);
/* @line is followed by its newline. */
void dg_parser_take_line (DgParser *parser, DgFields line);
/* After a failure the parser takes no more. */
void dg_parser_fail (DgParser *parser, DgError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* Fails on a line that makes no sense, unless it is the last and so was merely cut. */
void dg_parser_refuse_line (DgParser *parser, DgFields line, DgNumberStatus status);
/* Marks the profile as cut short, with one warning per file. */
void dg_parser_note_cut (DgParser *parser, const char *evidence);
void dg_parser_check_builder (DgParser *parser);

/* parser-names.c */
/* "key=value", unless the key is that of a call or a jump. */
void dg_parser_take_name (DgParser *parser, guint64 key, DgFields value);
/* FALSE, with nothing done, unless the span's key and number are known. */
gboolean dg_parser_take_reference (DgParser *parser, const DgScanSpan *span);
DgId dg_parser_find_symbol (DgParser *parser, DgId object, DgId file, DgNameUse name);

/* parser-costs.c */
void dg_parser_take_cost_line (DgParser *parser, DgFields line);
void dg_parser_take_transfer (DgParser *parser, DgInstructionKind kind, DgFields line,
                              DgFields value);
/* Reads the rest of a line into @costs, by the file's columns. */
DgNumberStatus dg_parser_take_costs (DgParser *parser, DgFields *fields, DgCost *costs,
                                     guint32 *n_costs);
/* FALSE, with nothing done, when the span's lines have to be parsed one by one after all. */
gboolean dg_parser_take_span (DgParser *parser, const DgScanSpan *span, const DgCost *costs);
/* Notes damage if a call still waits for its cost line. */
void dg_parser_drop_transfer (DgParser *parser);

/* parser-header.c */
void dg_parser_take_header (DgParser *parser, DgSpan key, DgFields value);

/* parser-parts.c */
DgPart *dg_parser_open_part (DgParser *parser);
void dg_parser_end_part (DgParser *parser);
void dg_parser_end_file (DgParser *parser);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgParser, dg_parser_free)
