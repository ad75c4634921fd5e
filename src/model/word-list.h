/* Lists of words that a user gave, such as rules and filters. NULL stands for an empty one. */
#pragma once

#include <glib.h>

gboolean dg_word_lists_equal (GStrv a, GStrv b);
