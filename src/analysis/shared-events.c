#include "analysis/shared-events.h"

#include <string.h>

#include "model/event-meaning.h"

typedef struct
{
  const char *event;
  gint64 factor;
  gboolean optional;
} Ingredient;

/* The weights of the cycle estimate are KCachegrind's, so that both show the same figure. */
static const struct
{
  const char *name;
  Ingredient ingredients[6];
} recipes[] = {
  { "L1m", { { "I1mr", 1, FALSE }, { "D1mr", 1, FALSE }, { "D1mw", 1, FALSE } } },
  { "LLm", { { "ILmr", 1, FALSE }, { "DLmr", 1, FALSE }, { "DLmw", 1, FALSE } } },
  { "Bm", { { "Bim", 1, FALSE }, { "Bcm", 1, FALSE } } },
  { "CEst",
    { { "Ir", 1, FALSE },
      { "L1m", 10, FALSE },
      { "LLm", 100, FALSE },
      { "Bm", 10, TRUE },
      { "Ge", 20, TRUE } } },
};

typedef struct
{
  const DgProfile *profiles[DG_N_SIDES];
  /* Of DgSharedEvent, and the quantity of each. */
  GArray *events;
  GPtrArray *quantities;
} Pairing;

static DgSharedEvent *
event_at (const Pairing *pairing, guint32 index)
{
  return &g_array_index (pairing->events, DgSharedEvent, index);
}

static DgSharedEvent *
find_by_name (const Pairing *pairing, const char *name)
{
  for (guint32 i = 0; i < pairing->events->len; i++)
    if (strcmp (event_at (pairing, i)->name, name) == 0)
      return event_at (pairing, i);
  return NULL;
}

static DgSharedEvent *
append (Pairing *pairing, const DgEvent *event, gboolean derived)
{
  const DgSharedEvent shared = {
    .name = g_strdup (event->name),
    .label = g_strdup (dg_event_get_label (event)),
    .derived = derived,
    .unit = event->unit,
    .unit_size = event->unit_size,
  };
  g_array_append_val (pairing->events, shared);
  g_ptr_array_add (pairing->quantities, (gpointer) event->quantity);
  return event_at (pairing, pairing->events->len - 1);
}

/* Before's event that counts what @other of After counts, in another unit. */
static DgSharedEvent *
find_by_quantity (const Pairing *pairing, const DgEvent *other)
{
  for (guint32 i = 0; other->unit != DG_UNIT_COUNT && i < pairing->events->len; i++)
    {
      DgSharedEvent *event = event_at (pairing, i);
      if (event->unit == other->unit && !dg_shared_event_is_on (event, DG_AFTER) &&
          strcmp (g_ptr_array_index (pairing->quantities, i), other->quantity) == 0 &&
          dg_profile_find_event (pairing->profiles[DG_AFTER], event->name) == DG_NO_ID)
        return event;
    }
  return NULL;
}

static void
pair_recorded (Pairing *pairing, guint32 column)
{
  const DgProfile *after = pairing->profiles[DG_AFTER];
  const DgEvent *event = &after->events[column];
  DgSharedEvent *shared = find_by_name (pairing, event->name);
  if (shared == NULL)
    shared = find_by_quantity (pairing, event);
  if (shared == NULL)
    shared = append (pairing, event, FALSE);

  /* A side that names no unit is taken to have the other's. */
  if (shared->unit == DG_UNIT_COUNT)
    {
      shared->unit = event->unit;
      shared->unit_size = event->unit_size;
    }
  const gint64 size = event->unit == shared->unit ? event->unit_size : shared->unit_size;
  if (size < shared->unit_size)
    {
      shared->formula[DG_BEFORE].terms[0].factor = shared->unit_size / size;
      shared->unit_size = size;
      g_free (shared->name);
      shared->name = g_strdup (event->name);
    }
  dg_formula_add_term (&shared->formula[DG_AFTER], column, size / shared->unit_size);
}

static void
add_own_formulas (Pairing *pairing, DgSide side)
{
  const DgProfile *profile = pairing->profiles[side];
  for (guint32 i = 0; i < profile->n_derived_events; i++)
    {
      const DgDerivedEvent *derived = &profile->derived_events[i];
      DgSharedEvent *shared = find_by_name (pairing, derived->event.name);
      if (shared == NULL)
        shared = append (pairing, &derived->event, TRUE);
      if (!dg_shared_event_is_on (shared, side))
        dg_formula_add (&shared->formula[side], &derived->formula, 1);
    }
}

/* Folded weights can have fractions on one side and be whole on the other. */
static void
pair_whole_weights (const Pairing *pairing)
{
  DgSharedEvent *fine = find_by_name (pairing, DG_EVENT_MILLIONTHS);
  const DgSharedEvent *whole = find_by_name (pairing, DG_EVENT_SAMPLES);
  for (DgSide side = 0; fine != NULL && whole != NULL && side < DG_N_SIDES; side++)
    if (!dg_shared_event_is_on (fine, side))
      dg_formula_add (&fine->formula[side], &whole->formula[side], DG_MILLIONTHS);
}

static gboolean
has_ingredients (const Pairing *pairing, const Ingredient *ingredients, DgSide side)
{
  for (; ingredients->event != NULL; ingredients++)
    {
      const DgSharedEvent *event = find_by_name (pairing, ingredients->event);
      if (!ingredients->optional && (event == NULL || !dg_shared_event_is_on (event, side)))
        return FALSE;
    }
  return TRUE;
}

static void
add_recipe (Pairing *pairing, const char *name, const Ingredient *ingredients)
{
  const gboolean can[DG_N_SIDES] = { has_ingredients (pairing, ingredients, DG_BEFORE),
                                     has_ingredients (pairing, ingredients, DG_AFTER) };
  if ((!can[DG_BEFORE] && !can[DG_AFTER]) || find_by_name (pairing, name) != NULL)
    return;
  const DgEvent plain = { name, "", name, DG_UNIT_COUNT, 1 };
  DgSharedEvent *shared = append (pairing, &plain, TRUE);
  for (; ingredients->event != NULL; ingredients++)
    {
      const DgSharedEvent *event = find_by_name (pairing, ingredients->event);
      /* A term that only one side has would show as a change. */
      if (event == NULL || (can[DG_BEFORE] && can[DG_AFTER] && !dg_shared_event_is_common (event)))
        continue;
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        if (can[side])
          dg_formula_add (&shared->formula[side], &event->formula[side], ingredients->factor);
    }
}

gint64
dg_event_get_cycles (const char *name)
{
  const Ingredient *ingredient = recipes[G_N_ELEMENTS (recipes) - 1].ingredients;
  while (ingredient->event != NULL && strcmp (ingredient->event, name) != 0)
    ingredient++;
  return ingredient->factor;
}

gboolean
dg_shared_event_overflows (const DgSharedEvent *event, const DgProfile *profile, DgSide side)
{
  const DgFormula *formula = &event->formula[side];
  if (formula->n_terms == 1 && formula->terms[0].factor == 1)
    return FALSE;
  DgCost bound = 0;
  for (guint32 i = 0; i < formula->n_terms; i++)
    bound = dg_cost_add (bound, dg_cost_multiply (profile->magnitudes[formula->terms[i].column],
                                                  ABS (formula->terms[i].factor)));
  return bound == DG_COST_MAX;
}

DgSharedEvent *
dg_shared_events_new (const DgProfile *before, const DgProfile *after, guint32 *n_events)
{
  g_autoptr (GPtrArray) quantities = g_ptr_array_new ();
  Pairing pairing = { { before, after },
                      g_array_new (TRUE, TRUE, sizeof (DgSharedEvent)),
                      quantities };
  for (guint32 column = 0; column < before->n_events; column++)
    dg_formula_add_term (&append (&pairing, &before->events[column], FALSE)->formula[DG_BEFORE],
                         column, 1);
  for (guint32 column = 0; column < after->n_events; column++)
    pair_recorded (&pairing, column);
  pair_whole_weights (&pairing);
  add_own_formulas (&pairing, DG_BEFORE);
  add_own_formulas (&pairing, DG_AFTER);
  for (gsize i = 0; i < G_N_ELEMENTS (recipes); i++)
    add_recipe (&pairing, recipes[i].name, recipes[i].ingredients);

  *n_events = pairing.events->len;
  for (guint32 i = 0; i < *n_events; i++)
    for (DgSide side = 0; side < DG_N_SIDES; side++)
      {
        DgSharedEvent *event = event_at (&pairing, i);
        event->total[side] =
            dg_formula_apply (&event->formula[side], pairing.profiles[side]->totals);
      }
  return (DgSharedEvent *) (void *) g_array_free (pairing.events, FALSE);
}

void
dg_shared_events_free (DgSharedEvent *events, guint32 n_events)
{
  for (guint32 i = 0; i < n_events; i++)
    {
      g_free (events[i].name);
      g_free (events[i].label);
      dg_formula_clear (&events[i].formula[DG_BEFORE]);
      dg_formula_clear (&events[i].formula[DG_AFTER]);
    }
  g_free (events);
}

guint32
dg_shared_events_get_default (const DgSharedEvent *events, guint32 n_events)
{
  guint32 first_common = DG_NO_ID;
  for (guint32 i = 0; i < n_events; i++)
    if (dg_shared_event_is_common (&events[i]))
      {
        if (events[i].total[DG_BEFORE] != 0 || events[i].total[DG_AFTER] != 0)
          return i;
        first_common = MIN (first_common, i);
      }
  return first_common;
}
