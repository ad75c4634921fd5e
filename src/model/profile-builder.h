/* Collects what a reader finds and turns it into a profile. Equal lines, call sites and frames add
 * up as they arrive, so memory follows what is distinct and not the size of the file.
 *
 * A passed limit or an overflow sticks: later calls do nothing harmful, and
 * dg_profile_builder_check() reports it. */
#pragma once

#include "model/frame-tree.h"
#include "model/profile-facts.h"
#include "model/profile.h"

typedef struct DgProfileBuilder DgProfileBuilder;

DgProfileBuilder *dg_profile_builder_new (const char *title);
void dg_profile_builder_free (DgProfileBuilder *builder);

DgProfileFacts *dg_profile_builder_get_facts (DgProfileBuilder *builder);
const char *dg_profile_builder_get_string (const DgProfileBuilder *builder, DgId id);
DgId dg_profile_builder_intern (DgProfileBuilder *builder, const char *text, gsize length);
/* See dg_string_pool_expect(). */
void dg_profile_builder_expect_string (const DgProfileBuilder *builder, const char *text,
                                       gsize length);
/* An interned copy of @text that lives as long as the profile. */
const char *dg_profile_builder_keep (DgProfileBuilder *builder, const char *text);
void dg_profile_builder_add_description (DgProfileBuilder *builder, const char *text);
/* One line of DgProfile.saved_diff, without its prefix and its line end. */
void dg_profile_builder_add_saved_diff (DgProfileBuilder *builder, const char *line, gsize length);
void dg_profile_builder_add_file (DgProfileBuilder *builder, const DgProfileFile *file);

/* The column of the event @name, which is added if it is new. That can happen at any time. */
guint32 dg_profile_builder_add_event (DgProfileBuilder *builder, const char *name);
guint32 dg_profile_builder_get_n_events (const DgProfileBuilder *builder);
const char *dg_profile_builder_get_event_name (const DgProfileBuilder *builder, guint32 column);
/* @formula ("2 * A + B") and @long_name may be NULL. They may name events that come later. */
void dg_profile_builder_describe_event (DgProfileBuilder *builder, const char *name,
                                        const char *formula, const char *long_name);

/* Keeps only the costs of these parts, counted from 0 in the order in which they begin. */
void dg_profile_builder_choose_parts (DgProfileBuilder *builder, const guint32 *parts,
                                      guint32 n_parts);
gboolean dg_profile_builder_is_chosen (const DgProfileBuilder *builder, guint32 part);
/* Starts a part of the file added last. The caller fills in what names it, until the next one. */
DgPart *dg_profile_builder_begin_part (DgProfileBuilder *builder);
/* The self costs of the current part so far, by column. */
const DgCost *dg_profile_builder_get_part_costs (const DgProfileBuilder *builder);

DgId dg_profile_builder_add_symbol (DgProfileBuilder *builder, DgId object, DgId file, DgId name);
/* The number that the file gave the symbol's name. It helps to find a callee's body. */
void dg_profile_builder_tag_symbol (DgProfileBuilder *builder, DgId symbol, guint32 tag);
const DgSymbol *dg_profile_builder_get_symbol (const DgProfileBuilder *builder, DgId symbol);

/* @costs holds the first @n_costs columns; the rest are 0. A part must have begun. */
void dg_profile_builder_add_self (DgProfileBuilder *builder, DgLine line, const DgCost *costs,
                                  guint32 n_costs);
/* The same without a search, if @id is what this returned for the line before. Else it is DG_NO_ID.
 */
DgId dg_profile_builder_add_self_at (DgProfileBuilder *builder, DgLine line, DgId id,
                                     const DgCost *costs, guint32 n_costs);
void dg_profile_builder_add_call (DgProfileBuilder *builder, DgCallSite site, const DgCost *costs,
                                  guint32 n_costs);
/* For a caller who fills in the site's costs itself. DG_NO_ID after a failure. */
DgId dg_profile_builder_add_call_site (DgProfileBuilder *builder, DgCallSite site);
const DgCostTable *dg_profile_builder_get_call_sites (const DgProfileBuilder *builder);

/* The frame of @symbol under @parent, which is DG_NO_ID for the outermost. It adds the call site
 * too, unless the traits place calls. */
DgId dg_profile_builder_add_frame (DgProfileBuilder *builder, DgId parent, DgId symbol);
/* Samples whose stack ends at @frame. They also count as self cost at @line of @file. */
void dg_profile_builder_add_samples (DgProfileBuilder *builder, DgId frame, DgId file, guint32 line,
                                     guint32 column, DgCost cost, gint64 n_samples);

/* The same for the frame alone, where the lines are added separately. */
void dg_profile_builder_add_frame_cost (DgProfileBuilder *builder, DgId frame, guint32 column,
                                        DgCost cost, gint64 n_samples);
/* For a caller who adds the lines and the call sites separately. Only finishing reports its
 * failure. */
DgFrameTree *dg_profile_builder_get_frames (DgProfileBuilder *builder);

gboolean dg_profile_builder_has_failed (const DgProfileBuilder *builder);
/* The message has no file or line: the reader prefixes them. */
gboolean dg_profile_builder_check (const DgProfileBuilder *builder, GError **error);
/* After this the builder can only be freed. */
DgProfile *dg_profile_builder_finish (DgProfileBuilder *builder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgProfileBuilder, dg_profile_builder_free)
