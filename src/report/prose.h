/* Puts sentences or lines together. Each is parted from what the text already holds. */
#pragma once

#include <glib.h>

void dg_prose_add_sentence (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);
void dg_prose_add_line (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);
