/* The rows that the user has visited, for Back and Forward. A zeroed struct is an empty trail. */
#pragma once

#include "model/basics.h"

#define DG_TRAIL_LENGTH 64

typedef struct
{
  /* Oldest first. */
  DgId rows[DG_TRAIL_LENGTH];
  guint n_rows;
  guint current;
} DgTrail;

/* Forgets what Forward would have reached, and the oldest row once the trail is full. */
void dg_trail_visit (DgTrail *trail, DgId row);
/* Replaces each row with its entry in @rows, and leaves out those that became DG_NO_ID. */
void dg_trail_replace_rows (DgTrail *trail, const DgId *rows);
