/* Reduces a C++ or Rust signature to its qualified name. */
#pragma once

#include <glib.h>

/* Appends "ns::Class::f" to @out, which is empty. Template arguments go, except for a closure among
 * them, which tells instantiations apart: "std::sort<main::{lambda#1}>". Returns whether there were
 * any. */
gboolean dg_qualified_name_append (GString *out, const char *signature);
