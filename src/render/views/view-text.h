/* Words for a whole view. Strings are translated plain text. */
#pragma once

#include "layout/views/scene.h"

/* "Call graph" */
const char *dg_view_kind_get_name (DgViewKind kind);
const char *dg_blank_get_heading (DgBlank blank);
const char *dg_blank_get_explanation (DgBlank blank);

/* "Where Instructions changed" */
char *dg_scene_dup_title (const DgScene *scene);
/* What area or width stands for, in a few words, and whether it is an estimate. */
char *dg_view_dup_caption (const DgView *view);
/* For someone who cannot see it: the title, the caption and the largest changes. */
char *dg_scene_dup_description (const DgScene *scene);
