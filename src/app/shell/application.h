/* The program: its windows, and the actions and settings that they share. */
#pragma once

/* Returns the exit status. */
int dg_application_run (int argc, char **argv);
