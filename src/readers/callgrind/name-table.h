/* What the numbers in "fn=(12) main" stand for. A zeroed struct is an empty table. */
#pragma once

#include "model/id-map.h"

#define DG_NAME_PAGE_SIZE 256U

typedef struct
{
  /* A string id; DG_NO_ID while the number is undefined. */
  DgId string;
  /* The symbol that a function's name was last part of, which saves most lookups; or DG_NO_ID. */
  DgId symbol;
  DgId object;
  DgId file;
} DgNameEntry;

typedef struct
{
  /* Real numbers are small and fairly dense: they are in pages that come as they are needed. */
  DgNameEntry **pages;
  gsize n_pages;
  DgIdMap index_of_large;
  GPtrArray *large;
} DgNameTable;

/* Never moves. NULL when the table holds more numbers than a profile may have names. */
DgNameEntry *dg_name_table_get (DgNameTable *table, guint64 number);
void dg_name_table_clear (DgNameTable *table);

/* The entry if it is in a page that exists, or NULL. */
static inline DgNameEntry *
dg_name_table_peek (const DgNameTable *table, guint32 number)
{
  const guint32 page = number / DG_NAME_PAGE_SIZE;
  return page < table->n_pages && table->pages[page] != NULL
             ? &table->pages[page][number % DG_NAME_PAGE_SIZE]
             : NULL;
}
