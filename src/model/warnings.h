/* A capped list of oddities that did not stop the work. A zeroed struct is an empty list. */
#pragma once

#include <glib.h>

typedef struct
{
  /* NULL-terminated, or NULL while empty. Past the cap, the last one counts the rest. */
  char **messages;
  guint n_messages;
  guint64 n_dropped;
} DgWarnings;

void dg_warnings_add (DgWarnings *warnings, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Leaves out the messages that @warnings already has. */
void dg_warnings_append (DgWarnings *warnings, const DgWarnings *more);
void dg_warnings_clear (DgWarnings *warnings);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgWarnings, dg_warnings_clear)
