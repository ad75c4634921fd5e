/* Joins callees to their bodies where a producer left out a callee's file or object. */
#pragma once

#include "model/profile.h"

/* @tags has, per symbol, the number that the file gave its name, or 0; without it, no callee is
 * joined. Symbols that nothing uses afterwards are dropped, so symbol ids change. */
void dg_callee_bodies_attach (DgProfile *profile, const gint64 *tags);
