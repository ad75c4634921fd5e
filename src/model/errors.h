/* Deltagrind's error domain. A message is one line: "FILE:LINE: what is wrong", where known. */
#pragma once

#include <glib.h>

#define DG_ERROR (dg_error_quark ())

typedef enum
{
  DG_ERROR_NOT_A_PROFILE,
  DG_ERROR_DAMAGED,
  DG_ERROR_TOO_LARGE,
  DG_ERROR_NO_COMMON_EVENT,
  /* An option names an event, function, part or rule that does not exist or does not parse. */
  DG_ERROR_BAD_OPTION,
  /* A program that Deltagrind runs is missing or failed. */
  DG_ERROR_TOOL,
} DgError;

GQuark dg_error_quark (void);

/* Sets an error of this domain. Returns FALSE. */
gboolean dg_fail (GError **error, DgError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
