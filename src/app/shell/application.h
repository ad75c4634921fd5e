/* The program: its windows, and the actions and settings that they share. */
#pragma once

#include <adwaita.h>

#define DG_TYPE_APPLICATION (dg_application_get_type ())
G_DECLARE_FINAL_TYPE (DgApplication, dg_application, DG, APPLICATION, AdwApplication)

GApplication *dg_application_new (void);
