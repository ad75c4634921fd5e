/* Counts the presses of a double click by when and where in the window they happened.
 * GtkGestureClick goes by its widget's coordinates and by when it gets to see a press, so it loses
 * count if the first click moves the widget or keeps the program busy. A zeroed struct is ready. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  /* 1 for a single click. */
  int count;
  guint button;
  guint32 time;
  double x;
  double y;
} DgClickCounter;

/* Call it when @click reports a press. Returns the new count. */
int dg_click_counter_add (DgClickCounter *counter, GtkGesture *click);
