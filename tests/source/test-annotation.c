/* Costs by line, and how two versions of a text are aligned. */
#include <string.h>

#include "analysis/measuring.h"
#include "report/listing-text.h"
#include "support/support.h"

/* A line that starts with a digit costs that much; the digit is no part of its text. */
static void
set_side (DgAnnotatedFile *file, DgSide side, const char *script, gboolean with_text)
{
  g_auto (GStrv) lines = g_strsplit (script, "|", -1);
  DgFileSide *own = &file->sides[side];
  own->ceiling = DG_COST_MAX;
  own->text = with_text ? dg_code_text_new () : NULL;
  for (guint i = 0; lines[i] != NULL; i++)
    {
      const gboolean ran = g_ascii_isdigit (lines[i][0]);
      const DgCostRecord record = { .position = i + 1, .cost = lines[i][0] - '0' };
      if (ran)
        g_array_append_val (own->records, record);
      if (with_text)
        dg_code_text_append (own->text, i + 1, lines[i] + ran, NULL);
    }
}

/* @expected has "BEFORE:AFTER" and the mark of its change for each row, with 0 for none. */
static void
check_alignment (const char *before, const char *after, gboolean with_text, const char *expected)
{
  DgAnnotatedFile *file = dg_annotated_file_new ();
  set_side (file, DG_BEFORE, before, with_text);
  set_side (file, DG_AFTER, after, with_text);
  dg_annotated_file_align (file);
  g_autoptr (GString) rows = g_string_new (NULL);
  for (guint32 i = 0; i < file->lines->len; i++)
    {
      const DgAnnotatedLine *line = dg_annotated_file_get_line (file, i);
      const DgCodeLine *const *sides = line->sides;
      g_string_append_printf (
          rows, "%s%u:%u%s", i > 0 ? " " : "",
          sides[DG_BEFORE] != NULL ? (guint) sides[DG_BEFORE]->position : 0,
          sides[DG_AFTER] != NULL ? (guint) sides[DG_AFTER]->position : 0,
          line->change > DG_LINE_SAME ? dg_line_change_get_mark (line->change, DG_AFTER) : "");
    }
  g_assert_cmpstr (rows->str, ==, expected);
  dg_annotated_file_free (file);
}

static void
test_edits (void)
{
  check_alignment ("int f ()|1return a;", "// new|int f ()|1return a;", TRUE, "0:1+ 1:2 2:3");
  check_alignment ("first|gone|last", "first|last", TRUE, "1:1 2:0− 3:2");
  check_alignment ("top|1sum += price (order);|end", "top|2log ();|3sum += price (copy);|end", TRUE,
                   "1:1 0:2+ 2:3~ 3:4");
  check_alignment ("a|1x = y;|b", "a|if (ok)|1  x = y;|b", TRUE, "1:1 0:2+ 2:3~ 3:4");
  check_alignment ("a|1one thing|b", "a|2quite another|b", TRUE, "1:1 2:2~ 3:3");
}

static void
test_moves (void)
{
  check_alignment ("1for (;;) {|3more ();|9n = strlen (s);|2use (n);|}",
                   "1n = strlen (s);|1for (;;) {|3more ();|2use (n);|}", TRUE,
                   "3:1↕ 1:2 2:3 4:4 5:5");
  /* The function changes places with a longer one, which a plain diff would keep in place. */
  check_alignment ("1int hot () {|5return spin (1);|}|int cold () {|alpha ();|beta ();|gamma ();|}",
                   "int cold () {|alpha ();|beta ();|gamma ();|}|1int hot () {|7return spin (2);|}",
                   TRUE, "0:1+ 0:2+ 0:3+ 0:4+ 0:5+ 1:6 2:7~ 3:8 4:0− 5:0− 6:0− 7:0− 8:0−");
}

static void
test_without_text (void)
{
  check_alignment ("1|5||2", "|||1|9||2", FALSE, "1:4 2:5 4:7");
  check_alignment ("1|5|6|2", "1|5|8|6|2", FALSE, "1:1 2:2 0:3 3:4 4:5");
  check_alignment ("|3", "||||7", FALSE, "2:5");
  check_alignment ("1|2|3", "4|5|6", FALSE, "1:1 2:2 3:3");
}

static char *
make_random_script (GRand *rand, guint n_lines, int n_words)
{
  GString *script = g_string_new ("start");
  for (guint i = 0; i < n_lines; i++)
    g_string_append_printf (script, "|%sword %d", g_rand_boolean (rand) ? "3" : "",
                            g_rand_int_range (rand, 0, n_words));
  return g_string_free (script, FALSE);
}

static void
check_every_line_stands_once (GRand *rand, guint n_lines, int n_words, guint texts)
{
  DgAnnotatedFile *file = dg_annotated_file_new ();
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_autofree char *script = make_random_script (rand, n_lines + side, n_words);
      set_side (file, side, script, (texts & (1U << side)) != 0);
    }
  dg_annotated_file_align (file);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
      DgCost sum = 0;
      for (guint32 i = 0; i < file->lines->len; i++)
        {
          const DgAnnotatedLine *line = dg_annotated_file_get_line (file, i);
          sum += line->costs[DG_SELF][side];
          if (line->sides[side] != NULL)
            g_assert_true (g_hash_table_add (seen, (gpointer) line->sides[side]));
        }
      g_assert_cmpuint (g_hash_table_size (seen), ==, file->sides[side].lines->len);
      g_assert_cmpint (sum, ==, (DgCost) 3 * file->sides[side].records->len);
    }
  dg_annotated_file_free (file);
}

static void
test_random_texts (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  for (guint i = 0; i < 400; i++)
    check_every_line_stands_once (rand, i % 41, 1 + (int) (i % 53), i % 4);
  /* Too large to compare each line with each. */
  check_every_line_stands_once (rand, 50000, 3, 3);
  check_every_line_stands_once (rand, 50000, 3, 0);
}

static void
test_decoding (void)
{
  const char bytes[] = "\xef\xbb\xbf"
                       "a\tb\r\ncaf\xe9\n\x1b[2J\n\nlast";
  g_autoptr (DgCodeText) text = dg_code_text_new_from_source (bytes, strlen (bytes));
  const char *const expected[] = { "a       b", "café", "\\x1b[2J", "", "last" };
  g_assert_cmpuint (text->lines->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpstr (g_array_index (text->lines, DgCodeLine, i).text, ==, expected[i]);
}

static DgAnnotation *
annotate (const DgDeltas *deltas, DgId row)
{
  DgAnnotation *annotation = dg_annotation_new (deltas, row);
  for (guint32 i = 0; i < annotation->files->len; i++)
    dg_annotated_file_align (dg_annotation_get_file (annotation, i));
  return annotation;
}

static void
check_sums (const DgDeltas *deltas, DgId row, DgSide side)
{
  g_autoptr (DgAnnotation) annotation = annotate (deltas, row);
  DgCost sums[DG_N_METRICS] = { 0 };
  for (guint32 f = 0; f < annotation->files->len; f++)
    {
      const DgAnnotatedFile *file = dg_annotation_get_file (annotation, f);
      DgCost self = 0;
      for (guint32 i = 0; i < file->lines->len; i++)
        {
          self += dg_annotated_file_get_line (file, i)->costs[DG_SELF][side];
          sums[DG_INCLUSIVE] += dg_annotated_file_get_line (file, i)->costs[DG_INCLUSIVE][side];
        }
      g_assert_cmpint (self, ==, file->costs[DG_SELF][side]);
      sums[DG_SELF] += self;
    }
  g_assert_cmpint (sums[DG_SELF], ==, dg_deltas_get_cost (deltas, row, DG_SELF, side));
  if (deltas->sides[side].factor == 1 &&
      deltas->comparison->sides[side].cycle_of_row[row] == DG_NO_ID)
    g_assert_cmpint (sums[DG_INCLUSIVE], ==, dg_deltas_get_cost (deltas, row, DG_INCLUSIVE, side));
}

static void
test_lines_add_up (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (11);
  for (guint i = 0; i < 30; i++)
    {
      g_autofree char *before = dg_test_random_profile (rand, 25);
      g_autofree char *after = dg_test_random_profile (rand, 25);
      g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
      const DgMeasure measure = { .normalise = DG_NORMALISE_FACTOR, .factor = i % 2 ? 0.37 : 1 };
      g_autoptr (DgDeltas) deltas = dg_deltas_new (diff->comparison, &measure, NULL);
      for (DgId row = 0; row < diff->comparison->n_rows; row++)
        for (DgSide side = 0; side < DG_N_SIDES; side++)
          check_sums (deltas, row, side);
    }
}

static void
test_mutual_recursion (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts ("creator: callgrind-3.19\nevents: Ir\nfl=a.c\n"
                                                "fn=f\n1 10\n2 1\ncfn=g\ncalls=1 9\n2 116\n"
                                                "fn=g\n9 5\ncfn=f'2\ncalls=1 1\n9 111\n"
                                                "fn=f'2\n1 10\n2 1\n3 100\n",
                                                NULL, NULL);
  g_autoptr (DgAnnotation) annotation = annotate (diff->deltas, dg_test_find_row (diff, "f"));
  const DgCost expected[][DG_N_METRICS] = { { 20, 20 }, { 2, 117 }, { 100, 100 } };
  for (guint32 i = 0; i < G_N_ELEMENTS (expected); i++)
    for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
      g_assert_cmpint (dg_annotated_file_get_line (dg_annotation_get_file (annotation, 0), i)
                           ->costs[metric][DG_AFTER],
                       ==, expected[i][metric]);
}

static void
test_files (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (
      "events: Ir\nfl=/usr/include/v.h\nfn=f\n1 50\nfi=/a/old.c\n4 1\nfi=/a/x/mod.h\n1 "
      "2\nfi=/a/y/mod.h\n1 3\n",
      "events: Ir\nfl=/b/new.c\nfn=f\n8 1\nfi=/b/y/mod.h\n1 9\nfi=/b/x/mod.h\n1 2\n", NULL);
  g_autoptr (DgAnnotation) annotation = annotate (diff->deltas, dg_test_find_row (diff, "f"));
  const char *const expected[][3] = {
    { "new.c", "/a/old.c", "/b/new.c" },
    { "v.h", "/usr/include/v.h", NULL },
    { "y/mod.h", "/a/y/mod.h", "/b/y/mod.h" },
    { "x/mod.h", "/a/x/mod.h", "/b/x/mod.h" },
  };
  g_assert_cmpuint (annotation->files->len, ==, G_N_ELEMENTS (expected));
  for (guint32 i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      const DgAnnotatedFile *file = dg_annotation_get_file (annotation, i);
      g_assert_cmpint (file->own, ==, i == 0);
      g_assert_cmpstr (file->name, ==, expected[i][0]);
      g_assert_cmpstr (file->sides[DG_BEFORE].recorded_path, ==, expected[i][1]);
      g_assert_cmpstr (file->sides[DG_AFTER].recorded_path, ==, expected[i][2]);
    }
}

static void
test_stops (void)
{
  g_autoptr (DgDiff) diff =
      dg_test_diff_texts ("events: Ir\nfl=a.c\nfn=f\n1 5\n2 10\n3 100\n4 6\n",
                          "events: Ir\nfl=a.c\nfn=f\n1 5\n2 30\n3 40\n4 6\n", NULL);
  g_autoptr (DgAnnotation) annotation = annotate (diff->deltas, dg_test_find_row (diff, "f"));
  g_autoptr (DgListing) listing = dg_listing_new (annotation, 0, &(DgListingOptions){ 0 });
  g_assert_cmpuint (listing->stops->len, ==, 2);
  g_autofree char *first = dg_listing_describe (
      listing, dg_listing_get_row (listing, g_array_index (listing->stops, DgId, 0)));
  g_assert_true (g_str_has_prefix (first, "Line 3\nSelf: 100 → 40 (−60, −60%)"));
}

/* @expected has each stop's line and Δ of self cost. Either way round gives as many stops. */
static void
check_debug_information (const char *before, const char *after, const char *expected)
{
  const char *const texts[] = { before, after };
  guint n_stops[2];
  for (guint swap = 0; swap < 2; swap++)
    {
      g_autofree char *first = g_strconcat ("events: Ir\n", texts[swap], NULL);
      g_autofree char *second = g_strconcat ("events: Ir\n", texts[1 - swap], NULL);
      g_autoptr (DgDiff) diff = dg_test_diff_texts (first, second, NULL);
      g_autoptr (DgAnnotation) annotation = annotate (diff->deltas, dg_test_find_row (diff, "f"));
      g_autoptr (DgListing) listing =
          dg_listing_new (annotation, 0, &(DgListingOptions){ .with_other_files = TRUE });
      g_autoptr (GString) stops = g_string_new (NULL);
      n_stops[swap] = listing->stops->len;
      for (guint i = 0; i < listing->stops->len; i++)
        {
          const DgListingRow *row =
              dg_listing_get_row (listing, g_array_index (listing->stops, DgId, i));
          g_string_append_printf (
              stops, "%s:%s ", dg_listing_format_position (listing, row, DG_BEFORE).text,
              dg_listing_format_delta (listing, row, DG_SELF, DG_TEXT_EXACT).text);
        }
      if (!swap)
        g_assert_cmpstr (g_strchomp (stops->str), ==, expected);
    }
  g_assert_cmpuint (n_stops[0], ==, n_stops[1]);
}

static void
test_debug_information_differs (void)
{
  const char *const lines = "fl=a.c\nfn=f\n1 50\n2 400\n3 100\n";
  check_debug_information (lines, "fl=???\nfn=f\n0 900\n", "2: 3: 1:");
  check_debug_information (lines, "fl=a.c\nfn=f\n0 550\n", "2: 3: 1:");
  /* Line 2 lost its number in part, and line 3 grew. */
  check_debug_information (lines, "fl=a.c\nfn=f\n0 390\n1 50\n2 10\n3 120\n", "3:+20");
  check_debug_information (lines, "fl=a.c\nfn=f\n1 50\n2 10\n3 120\nfi=???\n0 390\n", "3:+20");
  check_debug_information (lines, "fl=a.c\nfn=f\n0 100\n1 50\n2 10\n3 100\n", "2:−390");
  check_debug_information ("fl=???\nfn=f\n0 5\n", "fl=???\nfn=f\n0 9\n", "?:+4");
}

static void
test_folds_keep_their_costs (void)
{
  g_autoptr (GString) profile = g_string_new ("events: Ir\nfl=a.c\nfn=f\n");
  for (guint line = 1; line <= 1000; line++)
    g_string_append_printf (profile, "%u %u\n", line, line == 500 ? 9001 : 1);
  g_autoptr (DgDiff) diff = dg_test_diff_texts (profile->str, NULL, NULL);
  g_autoptr (DgAnnotation) annotation = annotate (diff->deltas, dg_test_find_row (diff, "f"));
  g_autoptr (DgListing) listing =
      dg_listing_new (annotation, 0, &(DgListingOptions){ .max_rows = 1 });
  const DgCost expected[] = { 499, 9001, 500 };
  g_assert_cmpuint (listing->rows->len, ==, G_N_ELEMENTS (expected));
  for (guint32 i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpint (dg_listing_get_row (listing, i)->costs[DG_SELF][DG_AFTER], ==, expected[i]);

  const DgListingOptions opened = { .opened = { (const DgId[]){ 0, 300 }, 2 }, .max_rows = 1 };
  g_autoptr (DgListing) longer = dg_listing_new (annotation, 0, &opened);
  g_assert_cmpuint (longer->rows->len, ==, 501);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/alignment/edits", test_edits);
  g_test_add_func ("/alignment/moves", test_moves);
  g_test_add_func ("/alignment/without-text", test_without_text);
  g_test_add_func ("/alignment/random-texts", test_random_texts);
  g_test_add_func ("/annotation/decoding", test_decoding);
  g_test_add_func ("/annotation/lines-add-up", test_lines_add_up);
  g_test_add_func ("/annotation/mutual-recursion", test_mutual_recursion);
  g_test_add_func ("/annotation/files", test_files);
  g_test_add_func ("/annotation/stops", test_stops);
  g_test_add_func ("/annotation/debug-information-differs", test_debug_information_differs);
  g_test_add_func ("/annotation/folds-keep-their-costs", test_folds_keep_their_costs);
  return g_test_run ();
}
