/* The causes of a suite, as rows of a list. */
#pragma once

#include <gtk/gtk.h>

#include "report/suite/suite.h"

/* Replaces the rows of @list. Each has the index of its cause. */
void dg_cause_list_fill (GtkListBox *list, const DgSuite *suite);
