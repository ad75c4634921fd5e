/* The formats png, svg and pdf of "diff" and "show", and the options that only they take. */
#pragma once

#include "analysis/diff.h"

typedef struct DgPictureOptions DgPictureOptions;

DgPictureOptions *dg_picture_options_new (void);
void dg_picture_options_free (DgPictureOptions *options);

/* --view, --size, --focus and the like. Parsing checks their values and fills @options, which has
 * to outlive the group. */
GOptionGroup *dg_picture_options_create_group (DgPictureOptions *options);
/* The first of them that the user gave, such as "--view", or NULL. */
const char *dg_picture_options_get_given (const DgPictureOptions *options);

/* @format is "png", "svg" or "pdf". @path is as dg_output_file_open() takes it. */
gboolean dg_picture_options_write (const DgPictureOptions *options, const DgDiff *diff,
                                   const char *format, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgPictureOptions, dg_picture_options_free)
