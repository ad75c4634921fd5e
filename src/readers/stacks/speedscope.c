/* speedscope's JSON, as py-spy, rbspy, pyinstrument and dotnet-trace write it. Each of its profiles
 * is a part, and lists either weighted stacks or the times at which frames open and close. */
#include <glib/gi18n.h>
#include <math.h>

#include "readers/formats.h"
#include "readers/input/json-stream.h"
#include "readers/sampled/frame-names.h"
#include "readers/stacks/stack-repeats.h"

/* Steps are indices of frames to open, or one of these. */
#define END_OF_STACK G_MAXUINT32
#define CLOSES (1U << 31)
/* The least weight is the period only if this share of the stacks has it. */
#define LEAST_SHARE_OF_PERIOD 0.1

enum
{
  ROOT,
  EXPORTER,
  SHARED,
  FRAMES,
  FRAME,
  LINE,
  PROFILES,
  PROFILE,
  UNIT,
  WEIGHTS,
  SAMPLES,
  SAMPLE,
  EVENTS,
  EVENT,
  EVENT_TYPE,
};

typedef struct
{
  const char *name;
  const char *event;
  const char *event_unit;
  double scale;
} Unit;

static const Unit units[] = {
  { "none", DG_EVENT_SAMPLES, NULL, 1 }, { "nanoseconds", "Time", "ns", 1 },
  { "microseconds", "Time", "ns", 1e3 }, { "milliseconds", "Time", "ns", 1e6 },
  { "seconds", "Time", "ns", 1e9 },      { "bytes", "Memory", "bytes", 1 },
};
static const Unit fractions = { "none", DG_EVENT_MILLIONTHS, NULL, DG_MILLIONTHS };

typedef struct
{
  DgId title;
  const Unit *unit;
  guint32 column;
  double end;
  gboolean is_evented;
  guint n_stacks;
  /* Its ranges of the steps and values of all profiles. */
  guint first_step;
  guint first_value;
  guint n_values;
} Profile;

typedef struct
{
  DgReading *reading;
  DgFrameNames *names;
  GArray *frames;
  GArray *profiles;
  GArray *steps;
  /* Of double: the weight of each stack, or the time of each event. */
  GArray *values;
  DgSampleFrame frame;
  Profile profile;
  guint32 event_frame;
  gboolean event_closes;
  double event_time;
  gboolean has_frames;
  gboolean has_fractions;
} Reader;

static const DgJsonField fields[] = {
  [ROOT] = { ROOT, DG_JSON_OBJECT, NULL, 0 },
  [EXPORTER] = { ROOT, DG_JSON_TEXT, "exporter", 0 },
  [SHARED] = { ROOT, DG_JSON_OBJECT, "shared", 0 },
  [FRAMES] = { SHARED, DG_JSON_ARRAY, "frames", 0 },
  [FRAME] = { FRAMES, DG_JSON_OBJECT, NULL, 0 },
  [LINE] = { FRAME, DG_JSON_INTEGER, "line", 0 },
  [PROFILES] = { ROOT, DG_JSON_ARRAY, "profiles", 0 },
  [PROFILE] = { PROFILES, DG_JSON_OBJECT, NULL, 0 },
  [UNIT] = { PROFILE, DG_JSON_TEXT, "unit", 0 },
  [WEIGHTS] = { PROFILE, DG_JSON_NUMBERS, "weights", DG_JSON_IN (values) },
  [SAMPLES] = { PROFILE, DG_JSON_ARRAY, "samples", 0 },
  [SAMPLE] = { SAMPLES, DG_JSON_INDICES, NULL, DG_JSON_IN (steps) },
  [EVENTS] = { PROFILE, DG_JSON_ARRAY, "events", 0 },
  [EVENT] = { EVENTS, DG_JSON_OBJECT, NULL, 0 },
  [EVENT_TYPE] = { EVENT, DG_JSON_TEXT, "type", 0 },
  { EVENT, DG_JSON_NUMBER, "at", DG_JSON_IN (event_time) },
  { EVENT, DG_JSON_INDEX, "frame", DG_JSON_IN (event_frame) },
  { FRAME, DG_JSON_TEXT, "name", DG_JSON_IN (frame.name) },
  { FRAME, DG_JSON_TEXT, "file", DG_JSON_IN (frame.file) },
  { PROFILE, DG_JSON_TEXT, "name", DG_JSON_IN (profile.title) },
  { PROFILE, DG_JSON_NUMBER, "endValue", DG_JSON_IN (profile.end) },
};

static const DgTraits traits[] = {
  { "speedscope", N_ ("a stack sampler"), .is_sampled = TRUE, .lacks_objects = TRUE,
    .places_calls = TRUE },
  { "speedscope-evented", N_ ("a call tracer"), .traces_stacks = TRUE, .lacks_objects = TRUE,
    .places_calls = TRUE },
};

/* Converters leave the file and line in the name, as folded stacks have them. */
static void
end_frame (Reader *reader)
{
  DgSampleFrame frame = dg_frame_names_parse (
      reader->names,
      dg_span_of (dg_profile_builder_get_string (reader->reading->builder, reader->frame.name)));
  if (reader->frame.file != DG_EMPTY_STRING)
    frame.file = reader->frame.file;
  if (reader->frame.line != 0)
    frame.line = reader->frame.line;
  g_array_append_val (reader->frames, frame);
  reader->frame = (DgSampleFrame){ 0 };
}

static gboolean
end_profile (Reader *reader, GError **error)
{
  Profile *profile = &reader->profile;
  const guint n_steps = reader->steps->len - profile->first_step;
  profile->n_values = reader->values->len - profile->first_value;
  if (profile->is_evented ? profile->n_stacks > 0 || profile->n_values != n_steps
                          : profile->n_stacks != profile->n_values)
    return dg_reading_refuse (error, _ ("“%s” and “%s” differ in length"), fields[SAMPLES].key,
                              fields[WEIGHTS].key);
  for (guint i = profile->first_value; profile->unit == units && i < reader->values->len; i++)
    reader->has_fractions |= fmod (g_array_index (reader->values, double, i), 1) != 0;
  g_array_append_vals (reader->profiles, profile, 1);
  *profile = (Profile){ .unit = units,
                        .first_step = reader->steps->len,
                        .first_value = reader->values->len };
  return dg_reading_check_count (reader->profiles->len, error);
}

static gboolean
take_unit (Reader *reader, DgSpan name, GError **error)
{
  for (const Unit *unit = units; unit < units + G_N_ELEMENTS (units); unit++)
    if (dg_span_is (name, unit->name))
      {
        reader->profile.unit = unit;
        return TRUE;
      }
  return dg_reading_refuse_value (error, fields[UNIT].key);
}

static gboolean
take (gpointer data, guint field, DgSpan text, gint64 integer, GError **error)
{
  Reader *reader = data;
  if (field == EVENT_TYPE)
    reader->event_closes = dg_span_is (text, "C");
  else if (field == EVENT)
    {
      const guint32 step = reader->event_frame | (reader->event_closes ? CLOSES : 0);
      g_array_append_val (reader->steps, step);
      g_array_append_val (reader->values, reader->event_time);
      reader->event_frame = reader->event_closes = 0;
      reader->profile.is_evented = TRUE;
    }
  else if (field == SAMPLE)
    {
      g_array_append_vals (reader->steps, &(guint32){ END_OF_STACK }, 1);
      reader->profile.n_stacks++;
    }
  else if (field == LINE)
    reader->frame.line = (guint32) CLAMP (integer, 0, G_MAXINT32);
  else if (field == FRAME)
    {
      end_frame (reader);
      return dg_reading_check_count (reader->frames->len, error);
    }
  else if (field == FRAMES)
    reader->has_frames = TRUE;
  else if (field == UNIT)
    return take_unit (reader, text, error);
  else if (field == PROFILE)
    return end_profile (reader, error);
  else if (field == EXPORTER)
    reader->reading->facts->creator = dg_reading_keep (reader->reading, text);
  return TRUE;
}

/* Some samplers join equal stacks. Returns 0 where the weights do not show a period. */
static double
find_period (const double *weights, guint n)
{
  double least = INFINITY;
  for (guint i = 0; i < n; i++)
    if (weights[i] > 0 && weights[i] < least)
      least = weights[i];
  guint n_least = 0;
  for (guint i = 0; i < n; i++)
    if (weights[i] == least)
      n_least++;
    else if (fabs (remainder (weights[i], least)) > least * 1e-6)
      return 0;
  return n_least >= n * LEAST_SHARE_OF_PERIOD ? least : 0;
}

typedef struct
{
  const Reader *reader;
  DgStackWalk *walk;
  guint index;
  const Profile *profile;
  const guint32 *steps;
  const double *values;
} Replay;

static gboolean
enter (const Replay *replay, const guint32 *frames, guint32 n_frames, GError **error)
{
  for (guint32 i = 0; i < n_frames; i++)
    if (frames[i] >= replay->reader->frames->len)
      return dg_reading_refuse_id (error, fields[PROFILES].key, replay->index, fields[FRAMES].key,
                                   frames[i]);
  dg_stack_walk_enter (replay->walk, frames, n_frames);
  return TRUE;
}

typedef struct
{
  DgCost costs[G_N_ELEMENTS (units)];
  gint64 n_samples[G_N_ELEMENTS (units)];
} Charge;

static Charge
weigh (const Replay *replay, double weight, gint64 n)
{
  Charge charge = { 0 };
  charge.costs[replay->profile->column] = dg_cost_round (weight * replay->profile->unit->scale);
  charge.n_samples[replay->profile->column] = n;
  return charge;
}

static gboolean
enter_stack (gpointer data, DgSpan steps, GError **error)
{
  const Replay *replay = data;
  dg_stack_walk_return (replay->walk, 0);
  return enter (replay, (gconstpointer) steps.text, (guint32) (steps.length / sizeof (guint32)),
                error);
}

static gboolean
replay_stacks (Replay *replay, GError **error)
{
  const double period = find_period (replay->values, replay->profile->n_values);
  g_auto (DgStackRepeats) repeats;
  dg_stack_repeats_init (&repeats, replay->walk,
                         dg_profile_builder_get_n_events (replay->reader->reading->builder),
                         enter_stack, replay);
  const guint32 *step = replay->steps;
  for (guint i = 0; i < replay->profile->n_values; i++, step++)
    {
      const guint32 *first = step;
      while (*step != END_OF_STACK)
        step++;
      const DgSpan stack = dg_span_between ((const char *) first, (const char *) step);
      const double weight = replay->values[i];
      const Charge charge =
          weigh (replay, weight, period > 0 ? dg_cost_round (fabs (weight) / period) : 1);
      if (weight != 0
              ? !dg_stack_repeats_charge (&repeats, stack, charge.costs, charge.n_samples, error)
              : !enter_stack (replay, stack, error))
        return FALSE;
    }
  return dg_stack_repeats_finish (&repeats, error);
}

static gboolean
replay_events (Replay *replay, GError **error)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint32));
  const guint n = replay->profile->n_values;
  for (guint i = 0; i < n; i++)
    {
      const guint32 frame = replay->steps[i] & ~CLOSES;
      const double now = replay->values[i];
      const double next = i + 1 < n ? replay->values[i + 1] : MAX (replay->profile->end, now);
      if (next < now || (frame != replay->steps[i] &&
                         (open->len == 0 || g_array_index (open, guint32, open->len - 1) != frame)))
        return dg_reading_refuse (error, _ ("%s[%u]: the events are out of order at number %u"),
                                  fields[PROFILES].key, replay->index, i + (next < now));
      if (frame != replay->steps[i])
        dg_stack_walk_return (replay->walk, --open->len);
      else if (enter (replay, &frame, 1, error))
        g_array_append_val (open, frame);
      else
        return FALSE;
      if (open->len > 0 && next > now)
        dg_stack_walk_charge (replay->walk, weigh (replay, next - now, 0).costs, NULL);
    }
  return TRUE;
}

static gboolean
add_profiles (const Reader *reader, GError **error)
{
  DgReading *reading = reader->reading;
  Profile *profiles = (Profile *) (void *) reader->profiles->data;
  if (reader->profiles->len == 0 || !reader->has_frames)
    return dg_reading_refuse (error, _ ("“%s” is missing"),
                              fields[reader->has_frames ? PROFILES : FRAMES].key);
  for (guint i = 0; i < reader->profiles->len; i++)
    {
      if (profiles[i].unit == units && reader->has_fractions)
        profiles[i].unit = &fractions;
      profiles[i].column =
          dg_reading_add_event (reading, profiles[i].unit->event, profiles[i].unit->event_unit);
      if (profiles[i].is_evented)
        reading->facts->traits = &traits[1];
    }

  g_autoptr (DgStackWalk) walk = dg_stack_walk_new (reading);
  dg_stack_walk_add_places (walk, (gconstpointer) reader->frames->data, reader->frames->len);
  for (guint i = 0; i < reader->profiles->len; i++)
    {
      const Profile *profile = &profiles[i];
      dg_stack_walk_begin_part (walk)->trigger =
          dg_profile_builder_get_string (reading->builder, profile->title);
      if (profile->n_values == 0)
        continue;
      Replay replay = {
        .reader = reader,
        .walk = walk,
        .index = i,
        .profile = profile,
        .steps = &g_array_index (reader->steps, guint32, profile->first_step),
        .values = &g_array_index (reader->values, double, profile->first_value),
      };
      if (!(profile->is_evented ? replay_events : replay_stacks) (&replay, error))
        return FALSE;
    }
  return dg_stack_walk_finish (walk, error);
}

static gboolean
read_speedscope (DgReading *reading, GError **error)
{
  g_autoptr (DgFrameNames) names = dg_frame_names_new (reading);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (DgSampleFrame));
  g_autoptr (GArray) profiles = g_array_new (FALSE, FALSE, sizeof (Profile));
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  Reader reader = { reading, names, frames, profiles, steps, values, .profile = { .unit = units } };
  return dg_json_stream_read (reading, fields, G_N_ELEMENTS (fields), FALSE, take, &reader,
                              error) &&
         add_profiles (&reader, error);
}

static gboolean
detect (DgSpan head)
{
  return dg_json_has_key (head, "https://www.speedscope.app/file-format-schema.json") ||
         (dg_json_has_key (head, fields[PROFILES].key) &&
          (dg_json_has_key (head, fields[SAMPLES].key) || dg_json_has_key (head, "events")) &&
          !dg_json_has_key (head, "meta")) ||
         (dg_json_has_key (head, fields[SHARED].key) &&
          dg_json_has_key (head, fields[FRAMES].key) && !dg_json_has_key (head, "meta"));
}

const DgFormat dg_format_speedscope = { "speedscope", traits, G_N_ELEMENTS (traits), detect,
                                        read_speedscope };
