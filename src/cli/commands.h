/* The commands, each a DgCommandFunc. main.c has their table. */
#pragma once

#include "cli/options.h"

DgExit dg_diff_command (char **args, GError **error);
DgExit dg_show_command (char **args, GError **error);
DgExit dg_parts_command (char **args, GError **error);
DgExit dg_history_command (char **args, GError **error);
