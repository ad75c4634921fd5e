/* Makes text from a profile or a file name safe to show. */
#pragma once

#include <glib.h>

/* Valid UTF-8 on one line, in which control and text-direction characters stand as escapes such as
 * \x1b. Past @max_chars characters it ends in an ellipsis; 0 is no limit. It is still no markup. */
char *dg_plain_text (const char *text, gsize max_chars);

/* Such text is plain as it is. */
gboolean dg_text_is_printable_ascii (const char *text);
/* Whether @c is one of those that get an escape. */
gboolean dg_char_changes_layout (gunichar c);

/* The @max_chars for a name inside a sentence. */
#define DG_QUOTED_CHARS 80
