/* The options that fill a DgRequest. Commands reach them through options.h. */
#pragma once

#include "cli/usage.h"
#include "state/request.h"

typedef enum
{
  /* --event */
  DG_CLI_EVENT = 1 << 0,
  /* --match, --contexts, --mod-filename, --mod-funcname */
  DG_CLI_MATCHING = 1 << 1,
  /* --parts, --comms, --dsos, --threads: they set the filter of both of the request's inputs. */
  DG_CLI_FILTERS = 1 << 2,
  /* --vs, --sum, --split, --join, --normalise, --event-after, and filters for one side */
  DG_CLI_TWO_SIDES = 1 << 3,
  /* --rows, --exact-numbers */
  DG_CLI_TABLE = 1 << 4,
  /* --inlined */
  DG_CLI_INLINED = 1 << 5,
  /* --debug-file, and with two sides its forms for one */
  DG_CLI_DEBUG_FILES = 1 << 6,
} DgCliGroups;

/* What was said but can only be applied later. A zeroed struct with a request is ready. */
typedef struct
{
  DgRequest *request;
  /* The arguments of --split and --join. They name rows, so they need a first comparison. */
  GStrv splits;
  GStrv joins;
} DgRequestOptions;

/* @options must outlive @context. */
void dg_request_options_add (DgRequestOptions *options, GOptionContext *context,
                             DgCliGroups groups);
