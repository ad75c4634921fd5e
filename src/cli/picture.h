/* The formats png, svg and pdf of "diff" and "show", and the options that only they take. */
#pragma once

#include "cli/options.h"

typedef struct DgPictureOptions DgPictureOptions;

DgPictureOptions *dg_picture_options_new (void);
void dg_picture_options_free (DgPictureOptions *options);

/* --view, --size, --focus and the like. Parsing checks their values and fills @options, which has
 * to outlive the group. */
GOptionGroup *dg_picture_options_create_group (DgPictureOptions *options);
/* The first of them that the user gave, such as "--view", or NULL. */
const char *dg_picture_options_get_given (const DgPictureOptions *options);

/* Writes to @cli's output, in its format. */
gboolean dg_picture_options_write (const DgPictureOptions *options, const DgDiff *diff,
                                   const DgCli *cli, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgPictureOptions, dg_picture_options_free)
