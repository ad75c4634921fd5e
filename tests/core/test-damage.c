/* A damaged file never passes as whole, and a wrong one is named. */
#include <stdio.h>
#include <string.h>

#include "model/errors.h"
#include "model/profile-limits.h"
#include "readers/read-profile.h"
#include "support.h"

static const char *const whole_files[][2] = {
  { "callgrind",
    "# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\npart: 1\nevents: A B\nsummary: 0\n"
    "fn=(1) f\n10 120 30\ncfn=(2) g\ncalls=12 5\n* 400 10\nfn=(2)\n5 400 10\ntotals: 520 40\n" },
  { "cachegrind", "desc: I1 cache: 1 B\ncmd: a\nevents: A B\nfl=a.c\nfn=f\n10 120 30\n11 400 "
                  "10\nsummary: 520 40\n" },
  { "cachegrind-without-caches",
    "cmd: a\nevents: Ir\nfl=a.c\nfn=f\n10 120\n11 400\nsummary: 520\n" },
  { "xdebug", "version: 1\ncreator: xdebug 3.2.0\nevents: Time_(10ns)\n\nfl=(1) a.php\nfn=(1) "
              "{main}\n1 520\n\nsummary: 9\n" },
};

static DgProfile *
read_bytes (const char *bytes, gsize length, GError **error)
{
  g_autofree char *path = dg_test_write_file ("profile", bytes, (gssize) length);
  return dg_read_profile (path, NULL, error);
}

static void
assert_every_cut_shows (const char *bytes, gsize length)
{
  g_autoptr (DgProfile) whole = read_bytes (bytes, length, NULL);
  g_assert_false (whole->damaged);
  for (gsize cut = 0; cut < length; cut++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DgProfile) profile = read_bytes (bytes, cut, &error);
      if (profile == NULL)
        g_assert_nonnull (strstr (error->message, "profile:"));
      else if (profile->damaged)
        g_assert_cmpuint (profile->warnings.n_messages, >, 0);
      else
        g_assert_cmpmem (profile->totals, profile->n_events * sizeof (DgCost), whole->totals,
                         whole->n_events * sizeof (DgCost));
    }
}

static void
test_cut_text (gconstpointer text)
{
  assert_every_cut_shows (text, strlen (text));
}

static GBytes *
pack (const char *program, const char *text)
{
  g_autoptr (GSubprocess) child = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, program, "-c", NULL);
  g_assert_nonnull (child);
  g_autoptr (GBytes) in = g_bytes_new (text, strlen (text));
  GBytes *out = NULL;
  g_assert_true (g_subprocess_communicate (child, in, NULL, &out, NULL, NULL));
  return out;
}

static void
assert_refused (const char *bytes, gsize length, DgError code, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (read_bytes (bytes, length, &error));
  g_assert_error (error, DG_ERROR, (gint) code);
  if (strstr (error->message, words) == NULL)
    g_assert_cmpstr (error->message, ==, words);
}

/* The text has no totals, so only the packing can tell. */
static void
test_packed (gconstpointer program)
{
  g_autoptr (GBytes) packed = pack (program, "events: A\nfn=f\n1 10\n2 20\n3 30\n");
  gsize length;
  const char *bytes = g_bytes_get_data (packed, &length);
  assert_every_cut_shows (bytes, length);

  const gsize checksum_from_end = strcmp (program, "gzip") == 0 ? 6
                                  : strcmp (program, "xz") == 0 ? 24
                                                                : 2;
  g_autofree char *flipped = g_memdup2 (bytes, length);
  flipped[length - checksum_from_end] ^= 1;
  assert_refused (flipped, length, DG_ERROR_DAMAGED, "checksum");
}

static void
test_warnings (void)
{
  static const char *const cases[][2] = {
    { "events: A B\nfn=f\n1 1 2\ntotals: 1 3\n",
      "profile:4: “totals:” says 3 for B, but the costs add up to 2" },
    { "events: A\nfn=f\n1 1\nSegmentation fault\n2 1\n", "profile:4: skipped a line" },
    { "events: A\nfn=f\n1 1 7\n", "profile:3: skipped costs" },
    { "events: A\nfn=f\ncfn=g\ncalls=1 0\nfn=g\n1 1\n", "profile:5: skipped a call" },
    { "events: A\nfn=f\ncfn=g\ncalls=1 0\n", "in the middle of a call" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (DgProfile) profile = dg_test_read_text (cases[i][0]);
      g_assert_true (profile->damaged);
      g_assert_nonnull (strstr (profile->warnings.messages[0], cases[i][1]));
    }
}

static void
test_errors (void)
{
  static const struct
  {
    const char *text;
    DgError code;
    const char *words;
  } cases[] = {
    { "", DG_ERROR_NOT_A_PROFILE, "empty" },
    { "Dear reader,\nhello.\n", DG_ERROR_NOT_A_PROFILE, "profile:1: this is not a profile" },
    { "events: A\nfn=f\n1 1\n2 1x\x1b\n3 1\n", DG_ERROR_DAMAGED,
      "profile:4: expected only positions and numbers in “2 1x”" },
    { "fn=f\n1 1\nevents: A\n", DG_ERROR_DAMAGED, "profile:2: costs come before" },
    { "events: A A\n", DG_ERROR_DAMAGED, "listed twice" },
    { "events: A\nfn=f\n1 9223372036854775808\n", DG_ERROR_TOO_LARGE, "profile:3: a number" },
    { "events: A\nfn=f\n1 9223372036854775807\n2 1\n", DG_ERROR_TOO_LARGE, "profile:4: a sum" },
    { "-----\nProfile data file 'a' (creator: callgrind-3.19.0)\n", DG_ERROR_NOT_A_PROFILE,
      "callgrind_annotate" },
    { "\177ELF\2\1\1", DG_ERROR_NOT_A_PROFILE, "a program" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i].text, strlen (cases[i].text), cases[i].code, cases[i].words);
  assert_refused ("gmon\1\0\0\0", 8, DG_ERROR_NOT_A_PROFILE, "gprof");
  assert_refused ("\1\2\0\3", 4, DG_ERROR_NOT_A_PROFILE, "binary");
}

static void
test_limits (void)
{
  g_autoptr (GString) text = g_string_new ("events:");
  for (guint i = 0; i <= DG_MAX_EVENTS; i++)
    g_string_append_printf (text, " E%u", i);
  assert_refused (g_string_append_c (text, '\n')->str, text->len, DG_ERROR_TOO_LARGE,
                  "more events");

  g_autofree char *name = g_strnfill (DG_MAX_LINE_BYTES + (1 << 20), 'x');
  g_string_printf (text, "events: A\nfn=%s\n1 1\n", name);
  assert_refused (text->str, text->len, DG_ERROR_TOO_LARGE, "a line is longer");
}

static void
append_once (const DgInstruction *instruction G_GNUC_UNUSED, gpointer path)
{
  FILE *file = fopen (path, "a");
  fputs ("#", file);
  fclose (file);
}

static void
test_file_changes_while_read (void)
{
  g_autofree char *path =
      dg_test_write_file ("profile", "positions: instr\nevents: A\nfn=f\n0x1 1\n", -1);
  g_autofree char *padding = g_strnfill (400000, '\n');
  FILE *file = fopen (path, "a");
  fputs (padding, file);
  fclose (file);
  const DgReadOptions options = { .on_instruction = append_once, .user_data = path };
  g_autoptr (DgProfile) profile = dg_read_profile (path, &options, NULL);
  g_assert_true (profile->damaged);
  g_assert_nonnull (strstr (profile->warnings.messages[0], "changed while"));
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (whole_files); i++)
    {
      g_autofree char *path = g_strconcat ("/damage/cut/", whole_files[i][0], NULL);
      g_test_add_data_func (path, whole_files[i][1], test_cut_text);
    }
  g_test_add_data_func ("/damage/packed/gzip", "gzip", test_packed);
  g_test_add_data_func ("/damage/packed/xz", "xz", test_packed);
  g_test_add_data_func ("/damage/packed/zstd", "zstd", test_packed);
  g_test_add_func ("/damage/warnings", test_warnings);
  g_test_add_func ("/damage/errors", test_errors);
  g_test_add_func ("/damage/limits", test_limits);
  g_test_add_func ("/damage/file-changes-while-read", test_file_changes_while_read);
  return g_test_run ();
}
