/* The formats that can be read. */
#pragma once

#include "model/traits.h"

/* By the id that a saved diff stores. One that is not known has no traits. */
const DgTraits *dg_formats_find_traits (const char *id);
