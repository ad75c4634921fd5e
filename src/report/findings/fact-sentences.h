/* The measured facts about one function of a finding, as translated sentences. */
#pragma once

#include "analysis/findings/finding.h"
#include "report/number-text.h"

#define DG_MAX_LISTED 3

typedef struct
{
  GString *text;
  const DgDeltas *deltas;
  DgTextStyle style;
} DgFactWriter;

void dg_facts_say_how_often (const DgFactWriter *writer, DgId row);
/* The largest facts of @finding that are about @row. */
void dg_facts_say (const DgFactWriter *writer, const DgFinding *finding, DgId row);
void dg_facts_say_counts (const DgFactWriter *writer, DgId call);

/* For a list under @heading: "Calls from bill to operator new", and "0 → 20,000 calls" or "". */
char *dg_fact_dup_title (const DgFact *fact, const char *heading, const DgComparison *comparison);
char *dg_fact_dup_counts (const DgFact *fact, const DgComparison *comparison);

/* A row's name, cut and made safe for a sentence. A trampoline has that of its target. */
char *dg_name_in_sentence (const DgComparison *comparison, DgId row);
/* "A", "A and B" or "A, B and C". */
char *dg_names_in_sentence (const DgComparison *comparison, const DgId *rows, guint n_rows);
