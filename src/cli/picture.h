/* The formats png, svg and pdf of "diff" and "show", and the options that only they take. */
#pragma once

#include "cli/options.h"
#include "jobs/pictures/picture-job.h"

typedef struct
{
  DgViewOptions view;
  DgImageSpec image;
  gboolean dark;
  char *focus;
  char *search;
  /* The first option that the user gave, such as "--view", or NULL. */
  char *given;
} DgPictureOptions;

/* Adds --view, --size, --focus and the like. Parsing checks their values and fills @options. */
void dg_picture_options_init (DgPictureOptions *options, DgCli *cli);
void dg_picture_options_clear (DgPictureOptions *options);

/* Writes to @cli's output, in its format. */
gboolean dg_picture_options_write (const DgPictureOptions *options, const DgDiff *diff,
                                   const DgCli *cli, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgPictureOptions, dg_picture_options_clear)
