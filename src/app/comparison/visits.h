/* The rows that the user has visited, for Back and Forward. A zeroed struct is empty. */
#pragma once

#include "model/basics.h"

#define DG_MAX_VISITS 64

typedef struct
{
  /* Oldest first. */
  DgId rows[DG_MAX_VISITS];
  guint n_rows;
  guint current;
} DgVisits;

/* Forgets what Forward would have reached, and the oldest row once the list is full. */
void dg_visits_add (DgVisits *visits, DgId row);
/* Replaces each row with its entry in @rows, and leaves out those that became DG_NO_ID. */
void dg_visits_replace_rows (DgVisits *visits, const DgId *rows);
