/* Asks the user for a few positive numbers. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *label;
  double value;
} DgNumberField;

/* @numbers has one for each field. */
typedef void (*DgNumbersFunc) (GtkWidget *owner, const double *numbers);

void dg_ask_numbers (GtkWidget *owner, const char *heading, const char *body,
                     const DgNumberField *fields, guint n_fields, DgNumbersFunc func);
