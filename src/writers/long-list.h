/* Writes a long list with two cores. */
#pragma once

#include "writers/writer.h"

/* Writes one item. It runs on two threads at once, each with a @stream that only it uses. */
typedef void (*DgItemFunc) (FILE *stream, guint32 index, gconstpointer data);

/* The items come out in order. It stops short once the writing is cancelled. */
void dg_write_long_list (const DgWriting *writing, guint32 n_items, DgItemFunc write_item,
                         gconstpointer data);
