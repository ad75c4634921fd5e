/* The options that fill a DgRequest. Commands reach them through options.h. */
#pragma once

#include "cli/options.h"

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
void dg_request_options_clear (DgRequestOptions *options);
