/* Asks what to record. The answers are settings, so the next recording starts from them. */
#pragma once

#include <adwaita.h>

#include "jobs/record/record-plan.h"

#define DG_TYPE_RECORD_FORM (dg_record_form_get_type ())
G_DECLARE_FINAL_TYPE (DgRecordForm, dg_record_form, DG, RECORD_FORM, AdwBin)

/* It has no profile folder yet. */
DgRecordPlan *dg_record_form_create_plan (DgRecordForm *self, GError **error);
/* Whether every command that is needed has been typed. */
gboolean dg_record_form_is_filled (void);
void dg_record_form_focus (DgRecordForm *self);
