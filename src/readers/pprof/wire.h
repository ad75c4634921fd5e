/* Goes through a protocol buffer in place, where protobuf-c would allocate too much. */
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "model/basics.h"
#include "readers/input/span.h"

typedef struct
{
  guint64 number;
  ProtobufCWireType type;
  /* All after its tag and length. A list is the same, whether packed in one field or in many. */
  DgSpan content;
  guint64 value;
} DgWireField;

static inline gboolean
dg_wire_take_varint (DgSpan *rest, guint64 *value)
{
  if (G_LIKELY (rest->length > 0 && (guint8) rest->text[0] < 0x80))
    {
      *value = (guint8) rest->text[0];
      *rest = dg_span_drop_first (*rest, 1);
      return TRUE;
    }
  *value = 0;
  for (guint shift = 0; rest->length > 0 && shift < 64; shift += 7)
    {
      const guint8 byte = (guint8) rest->text[0];
      *rest = dg_span_drop_first (*rest, 1);
      *value |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80)
        return TRUE;
    }
  return FALSE;
}

/* If the field is cut short, it fails and leaves nothing in @rest. */
DG_ALWAYS_INLINE gboolean
dg_wire_take_field (DgSpan *rest, DgWireField *field)
{
  guint64 tag;
  if (!dg_wire_take_varint (rest, &tag) || tag >> 3 == 0)
    return FALSE;
  *field = (DgWireField){ tag >> 3, tag % 8, *rest, 0 };
  if (field->type == PROTOBUF_C_WIRE_TYPE_32BIT || field->type == PROTOBUF_C_WIRE_TYPE_64BIT)
    field->value = field->type == PROTOBUF_C_WIRE_TYPE_32BIT ? 4 : 8;
  else if (field->type > PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED ||
           !dg_wire_take_varint (rest, &field->value))
    return FALSE;
  if (field->type == PROTOBUF_C_WIRE_TYPE_VARINT)
    {
      field->content.length -= rest->length;
      return TRUE;
    }
  field->content = (DgSpan){ rest->text, MIN (field->value, rest->length) };
  *rest = dg_span_drop_first (*rest, field->content.length);
  return field->content.length == field->value;
}
