#include "model/side.h"

#include <glib/gi18n.h>

const char *
dg_side_get_id (DgSide side)
{
  return side == DG_BEFORE ? "before" : "after";
}

const char *
dg_side_get_title (DgSide side)
{
  return side == DG_BEFORE ? _ ("Before") : _ ("After");
}
