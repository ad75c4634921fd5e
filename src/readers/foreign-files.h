/* Recognises files that people take for profiles, to tell them what they have instead. */
#pragma once

#include "readers/input/span.h"

/* A translated clause on what a file that starts with @head is and what to do, or NULL. */
const char *dg_foreign_file_describe (DgSpan head);
