/* What the readers of samples say about the line that they are at. */
#pragma once

#include "formats/input/text-input.h"
#include "model/profile-builder.h"

/* Adds the warning "FILE:LINE: @message". */
void dg_warn_at_line (const DgTextInput *input, DgProfileBuilder *builder, const char *message);
/* The same, for a line whose cost is lost. It marks the profile as damaged. */
void dg_note_damage_at_line (const DgTextInput *input, DgProfileBuilder *builder,
                             const char *message);
/* Each prefixes @error, which is set, and returns FALSE. */
gboolean dg_fail_at_line (const DgTextInput *input, GError **error);
gboolean dg_fail_in_file (const DgTextInput *input, GError **error);
