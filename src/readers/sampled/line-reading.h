/* Takes the readers of samples through their lines, and says what is wrong at one. */
#pragma once

#include "model/profile-builder.h"
#include "readers/input/text-input.h"
#include "readers/sampled/span.h"

/* Its error has no file or line. */
typedef gboolean (*DgLineFunc) (gpointer reader, DgSpan line, GError **error);
gboolean dg_read_each_line (DgTextInput *input, DgLineFunc take_line, gpointer reader,
                            GError **error);

/* Adds the warning "FILE:LINE: @message". */
void dg_warn_at_line (const DgTextInput *input, DgProfileBuilder *builder, const char *message);
/* The same, for a line whose cost is lost. It marks the profile as damaged. */
void dg_note_damage_at_line (const DgTextInput *input, DgProfileBuilder *builder,
                             const char *message);
/* Prefixes @error, which is set, and returns FALSE. */
gboolean dg_fail_in_file (const DgTextInput *input, GError **error);
