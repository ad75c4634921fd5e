/* The state of reading one JSON file, which yajl's callbacks and the shortcuts past yajl share. */
#pragma once

#include <yajl/yajl_parse.h>

#include "readers/input/json-fields.h"

#define DG_JSON_UNWANTED G_MAXUINT

/* Of a field. The last two are indices of fields with keys, or 0. */
typedef struct
{
  gsize key_length;
  guint first_member;
  guint next_member;
} DgJsonLink;

typedef struct
{
  DgReading *reading;
  const DgJsonField *fields;
  const DgJsonLink *links;
  DgJsonFunc take;
  gpointer reader;
  GError *failure;
  /* The innermost wanted object or array, and the field of the next value. */
  guint open;
  guint next;
  /* Of objects and arrays inside @open that are not wanted. */
  guint unwanted_depth;
  /* Of @open, if that is an array of numbers or indices. */
  GArray *list;
  /* Bytes since the piece of text that had the last value. */
  gsize idle;
  yajl_handle handle;
  /* Where in the current piece the last wanted object or array began. */
  gsize begun_at;
} DgJsonParser;

/* Their data is a DgJsonParser. */
extern const yajl_callbacks dg_json_callbacks;
