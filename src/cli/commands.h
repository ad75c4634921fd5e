/* The commands, each a DgCommandFunc. main.c has their table. */
#pragma once

#include "cli/options.h"

DgExit dg_diff_command (char **args, GError **error);
DgExit dg_show_command (char **args, GError **error);
DgExit dg_annotate_command (char **args, GError **error);
DgExit dg_history_command (char **args, GError **error);
DgExit dg_parts_command (char **args, GError **error);
DgExit dg_record_command (char **args, GError **error);
DgExit dg_compare_command (char **args, GError **error);
DgExit dg_bisect_command (char **args, GError **error);
DgExit dg_attempt_command (char **args, GError **error);
DgExit dg_project_command (char **args, GError **error);

/* Gives the request of @cli, whose options are parsed, its inputs. */
typedef gboolean (*DgFindSidesFunc) (DgCli *cli, gpointer data, GError **error);
/* All of "diff", for a command that comes by its profiles in another way. Without @find_sides it is
 * "show". */
DgExit dg_diff_command_run (DgCli *cli, char **args, DgFindSidesFunc find_sides, gpointer data,
                            GError **error);
