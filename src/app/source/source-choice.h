/* The source locations that the user chose for one document. A location follows its profile when
 * the sides change places. It keeps the findings refined with what those sources say.
 *
 * Signals:
 *   changed ()   the locations were set */
#pragma once

#include "app/comparison/document.h"
#include "state/source-locations.h"

#define DG_TYPE_SOURCE_CHOICE (dg_source_choice_get_type ())
G_DECLARE_FINAL_TYPE (DgSourceChoice, dg_source_choice, DG, SOURCE_CHOICE, GObject)

/* Made on first use, and owned by @document. */
DgSourceChoice *dg_source_choice_for_document (DgDocument *document);

const DgSourceLocations *dg_source_choice_get_locations (DgSourceChoice *self);
/* Copies @locations. The document need not have loaded yet. */
void dg_source_choice_set_locations (DgSourceChoice *self, const DgSourceLocations *locations);
/* The same on the user's word: it is also remembered for the profiles, in other documents too. */
void dg_source_choice_make (DgSourceChoice *self, const DgSourceLocations *locations);
/* Until then, what is remembered stands in for an empty location. */
gboolean dg_source_choice_is_made (DgSourceChoice *self);
