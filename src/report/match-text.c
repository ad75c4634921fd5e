#include "report/match-text.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "report/prose.h"

static const char *
describe_reason (DgReason reason, DgPairing pairing)
{
  switch (reason)
    {
    case DG_REASON_SAME_ADDRESS:
      return _ ("It has the same address, and the code of its object has not moved.");
    case DG_REASON_SAME_NUMBER:
      return _ ("It has the same name, and nothing suggests that its namesakes were renumbered.");
    case DG_REASON_RULE:
      return _ ("The names are the same after your rewrite rules.");
    case DG_REASON_DECORATION:
      return _ (
          "The names differ only in mangling, a clone suffix, a hash, an alias or a version.");
    case DG_REASON_CPU_VARIANT:
      return _ ("These are variants of one routine for different processors.");
    case DG_REASON_NUMBER_OR_FOLDER:
      return _ ("The names differ only in a running number, a line or a folder.");
    case DG_REASON_SIGNATURE:
      return _ ("The name is the same, but the signature differs.");
    case DG_REASON_NAMESAKE:
      return _ ("Several functions have a name like this, and these two are the most alike.");
    case DG_REASON_NAMELESS:
      return _ ("An address does not identify a function across builds, so it was paired by its "
                "calls and costs.");
    case DG_REASON_ORDER:
      return _ ("Several functions make the same calls, so they were paired in their order.");
    case DG_REASON_RENAMED:
      return _ ("It seems to have been renamed.");
    default:
      break;
    }
  /* A row from an exported diff of version 1 knows only its pass. */
  switch (pairing)
    {
    case DG_PAIRED_BY_NORMALISED_NAME:
      return _ ("The names differ only in what changes between builds.");
    case DG_PAIRED_BY_STRUCTURE:
      return _ ("It was paired by its calls and costs.");
    case DG_PAIRED_BY_USER:
      return _ ("You joined these two functions.");
    default:
      return _ ("It has the same name on both sides.");
    }
}

static char *
explain_alone (const DgMatching *matching, const DgRow *row)
{
  const gboolean is_gone = row->present[DG_BEFORE];
  if (row->evidence.reason == DG_REASON_SPLIT)
    return g_strdup (_ ("You separated it from its partner."));
  if (row->inlined_into == DG_NO_ID)
    return g_strdup (
        is_gone ? _ ("It ran only in Before, and no function in After is clearly the same.")
                : _ ("It ran only in After, and no function in Before is clearly the same."));
  g_autofree char *host = dg_plain_text (matching->rows[row->inlined_into].name, DG_QUOTED_CHARS);
  return g_strdup_printf (
      is_gone ? _ ("It seems to have been inlined into %s, which took over its cost.")
              : _ ("It seems to have been part of %s, which had its cost in Before."),
      host);
}

char *
dg_matching_explain (const DgMatching *matching, DgId row)
{
  const DgPairing pairing = matching->rows[row].pairing;
  const DgEvidence *evidence = &matching->rows[row].evidence;
  if (pairing == DG_PAIRED_NOT)
    return explain_alone (matching, &matching->rows[row]);

  GString *text = g_string_new (describe_reason (evidence->reason, pairing));
  if (evidence->by_place)
    dg_prose_add_sentence (text, "%s", _ ("Its file or object tells it from its namesakes."));
  if (evidence->n_shared_neighbours > 0)
    dg_prose_add_sentence (text,
                           ngettext ("The two share %u caller or callee.",
                                     "The two share %u callers or callees.",
                                     evidence->n_shared_neighbours),
                           evidence->n_shared_neighbours);
  if (evidence->same_calls)
    dg_prose_add_sentence (text, "%s", _ ("They are called equally often."));
  if (evidence->same_cost)
    dg_prose_add_sentence (text, "%s", _ ("Their self costs are equal."));
  return g_string_free (text, FALSE);
}
