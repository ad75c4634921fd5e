/* The findings that lead a comparison. The first few show, and a button brings the rest. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"
#include "report/findings/findings-text.h"

#define DG_TYPE_FINDINGS_LIST (dg_findings_list_get_type ())
G_DECLARE_FINAL_TYPE (DgFindingsList, dg_findings_list, DG, FINDINGS_LIST, GtkBox)

GtkWidget *dg_findings_list_new (DgDocument *document);
/* Where a finding is and what it rests on. With an edit, it is a GtkExpander over its lines. */
GtkWidget *dg_finding_evidence_new (const DgFindingText *text);
