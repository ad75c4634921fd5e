/* Streams a JSON file through yajl, and hands a reader the fields that it asks for. */
#pragma once

#include "readers/input/json-fields.h"

/* With @may_repeat, one outermost object can follow another. */
gboolean dg_json_stream_read (DgReading *reading, const DgJsonField *fields, guint n_fields,
                              gboolean may_repeat, DgJsonFunc take, gpointer reader,
                              GError **error);

/* Whether @head starts an object, and has @key at any depth. */
gboolean dg_json_has_key (DgSpan head, const char *key);
