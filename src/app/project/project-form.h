/* A project's commands, to read, edit and save, and the space that its recordings take. It
 * activates "project.clear" and "project.restart" once the user has agreed.
 *
 * Signals:
 *   saved (const DgProject *)   that is now in the project file */
#pragma once

#include <adwaita.h>

#include "state/project/project.h"
#include "state/project/suggestion.h"

#define DG_TYPE_PROJECT_FORM (dg_project_form_get_type ())
G_DECLARE_FINAL_TYPE (DgProjectForm, dg_project_form, DG, PROJECT_FORM, AdwBin)

/* Copies @project. @suggestion, which may be NULL, fills in one that has no benchmark. */
void dg_project_form_show (DgProjectForm *self, const DgProject *project,
                           const DgSuggestion *suggestion);
/* What the form says now, valid until it changes. It is an error if it has nothing to run. */
const DgProject *dg_project_form_read (DgProjectForm *self, GError **error);
/* The index of the chosen one. */
guint dg_project_form_get_benchmark (DgProjectForm *self);
void dg_project_form_measure_cache (DgProjectForm *self);
