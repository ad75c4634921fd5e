#include "app/widgets/click-counter.h"

#include <math.h>

/* A finger is less steady than a mouse. */
#define TOUCH_DISTANCE 32

int
dg_click_counter_add (DgClickCounter *counter, GtkGesture *click)
{
  GtkEventController *controller = GTK_EVENT_CONTROLLER (click);
  GdkEvent *event = gtk_event_controller_get_current_event (controller);
  int most_time = 0;
  int most_distance = 0;
  g_object_get (gtk_widget_get_settings (gtk_event_controller_get_widget (controller)),
                "gtk-double-click-time", &most_time, "gtk-double-click-distance", &most_distance,
                NULL);
  if (gdk_event_get_event_type (event) == GDK_TOUCH_BEGIN)
    most_distance = MAX (most_distance, TOUCH_DISTANCE);

  DgClickCounter now = { .count = 1,
                         .button =
                             gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (click)),
                         .time = gdk_event_get_time (event) };
  gdk_event_get_position (event, &now.x, &now.y);
  if (now.button == counter->button && now.time - counter->time <= (guint32) most_time &&
      fmax (fabs (now.x - counter->x), fabs (now.y - counter->y)) <= most_distance)
    now.count += counter->count;
  *counter = now;
  return now.count;
}
