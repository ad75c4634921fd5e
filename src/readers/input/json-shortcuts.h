/* On the long runs of plain values in a large profile, yajl takes several times as long as this.
 * It calls what yajl would, and only passes over text that leaves yajl in the state it is in. */
#pragma once

#include "readers/input/json-parser.h"

/* Both return the text that they leave, in which the same is due as in @text:
 * a number of the open list, or a key of the open object or of a later one in its array. */
const char *dg_json_take_plain_numbers (DgJsonParser *parser, const char *text);
const char *dg_json_take_plain_members (DgJsonParser *parser, const char *text);
