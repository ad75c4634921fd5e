/* The command line of the desktop program. A second start hands its own to the running one. */
#pragma once

#include "app/shell/window.h"

/* These three run, in this order, in the process that was started. */
void dg_arguments_declare (GApplication *app);
/* Turns "--vs" into an empty file name: the option parser would forget where it stood. */
void dg_arguments_mark_sides (char **arguments);
/* An exit status, or -1 to go on. */
int dg_arguments_check (GApplication *app, GVariantDict *options);

void dg_arguments_open (GApplicationCommandLine *command_line, DgWindow *window);
