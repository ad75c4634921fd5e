/* A project's tab: it builds and records revisions of a git repository, to compare, bisect and
 * optimise them, and shows them as a history. */
#pragma once

#include "app/tab/tab.h"

#define DG_TYPE_PROJECT_PAGE (dg_project_page_get_type ())
G_DECLARE_FINAL_TYPE (DgProjectPage, dg_project_page, DG, PROJECT_PAGE, DgTab)

/* @folder is absolute. The page says so if it is in no checkout. */
DgTab *dg_project_page_new (const char *folder);
/* Translated plain text. */
char *dg_project_page_dup_title (const char *folder);
