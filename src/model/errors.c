#include "model/errors.h"

G_DEFINE_QUARK (deltagrind_error, dg_error)
