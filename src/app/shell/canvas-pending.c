/* Stands in until app/canvas is built. */
#include "app/canvas/canvas-pane.h"

__attribute__ ((weak)) GType
dg_canvas_pane_get_type (void)
{
  return GTK_TYPE_CALENDAR;
}
__attribute__ ((weak)) void
dg_canvas_pane_export (DgCanvasPane *self G_GNUC_UNUSED)
{
}
__attribute__ ((weak)) void
dg_canvas_pane_copy (DgCanvasPane *self G_GNUC_UNUSED)
{
}
