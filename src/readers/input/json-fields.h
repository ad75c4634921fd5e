/* How a reader says which fields of a JSON file it wants. */
#pragma once

#include "readers/reading.h"

typedef enum
{
  DG_JSON_OBJECT,
  DG_JSON_ARRAY,
  /* Stored as the DgId of a name. */
  DG_JSON_TEXT,
  /* Stored as a double; or without its fraction, as a gint64. */
  DG_JSON_NUMBER,
  DG_JSON_INTEGER,
  /* A whole number from 0 to G_MAXINT32, stored as a guint32. */
  DG_JSON_INDEX,
  /* Arrays, whose elements are appended to a GArray of double or of guint32. */
  DG_JSON_NUMBERS,
  DG_JSON_INDICES,
} DgJsonKind;

/* The first of a table is the outermost object. Where the file has null, the field is absent. */
typedef struct
{
  /* An index into the table. */
  guint parent;
  DgJsonKind kind;
  /* NULL for the elements of an array, which follow it in the table. */
  const char *key;
  /* Where in the reader the value is stored. With 0, the reader is called instead. */
  gsize offset;
} DgJsonField;

/* For a table in a file whose reader is of the type Reader. */
#define DG_JSON_IN(member) offsetof (Reader, member)

/* Called for each value that is not stored, and at the end of each object and array. A number comes
 * as @integer, without its fraction. */
typedef gboolean (*DgJsonFunc) (gpointer reader, guint field, DgSpan text, gint64 integer,
                                GError **error);
