/* tools/, against the real sh, git and objdump. */
#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/errors.h"
#include "support.h"
#include "tools/disassembly.h"
#include "tools/git.h"
#include "tools/paths.h"
#include "tools/process.h"

#define SH(script) ((const char *const[]){ "sh", "-c", (script), NULL })
#define MAX_BYTES (4 << 20)

/* Runs in the test's folder. */
static char *
run_script (const char *script)
{
  const DgCommand command = { .argv = SH (script), .folder = dg_test_get_folder () };
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) output = dg_process_run (&command, MAX_BYTES, NULL, &error);
  g_assert_no_error (error);
  return g_strchomp (g_strdup (g_bytes_get_data (output, NULL)));
}

static void
test_input_and_environment (void)
{
  /* More than a pipe holds, in each direction. */
  g_autoptr (GBytes) input = g_bytes_new_take (g_strnfill (1 << 20, 'x'), 1 << 20);
  const DgCommand copy = { .argv = SH ("yes | head -c 1000000 >&2; cat"), .input = input };
  g_autoptr (GBytes) output = dg_process_run (&copy, MAX_BYTES, NULL, NULL);
  g_assert_true (g_bytes_equal (output, input));

  const DgCommand echo = { .argv = SH ("cat; echo $LC_ALL $A ${B-unset} $PWD"),
                           .folder = "/",
                           .environment = (const char *[]){ "A=b=c", "B=1", "B", NULL } };
  g_autoptr (GBytes) line = dg_process_run (&echo, MAX_BYTES, NULL, NULL);
  g_assert_cmpstr (g_bytes_get_data (line, NULL), ==, "C b=c unset /\n");
}

static void
test_failures_are_named (void)
{
  const struct
  {
    DgCommand command;
    const char *message;
  } cases[] = {
    { { .argv = SH ("exit 3") }, "sh failed with status 3" },
    { { .argv = SH ("printf 'no\\n  way\\n' >&2; false"), .name = "it" }, "it failed: no way" },
    { { .argv = SH ("kill $$") }, "sh was killed: Terminated" },
    { { .argv = (const char *[]){ "no-such-tool", NULL } }, "no-such-tool is not installed." },
    { { .argv = SH ("yes") }, "It is too large to show." },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (dg_process_run (&cases[i].command, MAX_BYTES, NULL, &error));
      g_assert_cmpstr (error->message, ==, cases[i].message);
    }
}

static void
test_the_end_can_be_asked_twice (void)
{
  const DgCommand command = { .argv = SH ("exit 3") };
  g_autoptr (DgProcess) process = dg_process_start (&command, NULL);
  DgProcessEnd end;
  g_assert_true (dg_process_wait (process, &end, NULL, NULL));
  g_assert_cmpint (WEXITSTATUS (end.wait_status), ==, 3);
  g_assert_false (dg_process_finish (process, NULL, NULL));
}

static void
test_nothing_outlives_a_process (void)
{
  g_autofree char *file = dg_test_write_file ("scratch/inner/file", "", -1);
  g_autofree char *scratch = g_build_filename (dg_test_get_folder (), "scratch", NULL);
  /* An orphan in a session of its own, and deaf to SIGTERM. */
  const DgCommand command = {
    .argv = SH ("(setsid sh -c 'trap \"\" TERM; echo $$; exec sleep 600' &); sleep 600"),
    .scratch = scratch,
  };
  DgProcess *process = dg_process_start (&command, NULL);
  char line[32] = "";
  g_input_stream_read (dg_process_get_output (process), line, sizeof line - 1, NULL, NULL);
  const pid_t orphan = (pid_t) strtol (line, NULL, 10);
  g_assert_cmpint (orphan, >, 0);
  g_assert_no_errno (kill (orphan, 0));

  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_cancellable_cancel (cancellable);
  g_assert_false (dg_process_finish (process, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  dg_process_free (process);
  g_assert_true (kill (orphan, 0) != 0 && errno == ESRCH);
  g_assert_false (g_file_test (scratch, G_FILE_TEST_EXISTS));
}

/* Gives the id of the first of two commits. */
static char *
make_checkout (void)
{
  return run_script (
      "export GIT_CONFIG_GLOBAL=/dev/null; unset GIT_DIR GIT_INDEX_FILE\n"
      "git() { command git -c user.name=test -c user.email=test@localhost \"$@\"; }\n"
      "git init -q && mkdir src && printf old >'src/a b.c' && git add . &&\n"
      "git commit -qm 'Parse faster' && git tag -am one v1 && git rev-parse HEAD &&\n"
      "printf new >'src/a b.c' && git commit -qam 'Sort slower'");
}

static void
test_revisions (void)
{
  g_autofree char *first = make_checkout ();
  g_autofree char *inner = g_build_filename (dg_test_get_folder (), "src/a b.c", NULL);
  g_autofree char *checkout = dg_git_find_checkout (inner);
  g_assert_cmpstr (checkout, ==, dg_test_get_folder ());
  static const char *const spellings[] = { "HEAD~", "v1", ":/Parse f", "HEAD^{/faster}", "@{1}" };
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autofree char *commit = dg_git_resolve (checkout, spellings[i], NULL, NULL);
      g_assert_cmpstr (commit, ==, first);
    }
  static const char *const wrong[] = { "v2",  ":/absent", "--all", "v1..HEAD",
                                       "^v1", "HEAD:src", "@{9}" };
  for (gsize i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (dg_git_resolve (checkout, wrong[i], NULL, &error));
      g_assert_error (error, DG_ERROR, DG_ERROR_BAD_OPTION);
    }

  g_auto (GStrv) files = dg_git_list_files (checkout, first, NULL, NULL);
  g_assert_cmpstrv (files, ((const char *[]){ "src/a b.c", NULL }));
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  g_ptr_array_add (paths, (gpointer) "7 is missing");
  g_ptr_array_add (paths, files[0]);
  g_autoptr (GHashTable) texts =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  g_assert_true (dg_git_read_files (checkout, first, paths, texts, NULL, NULL));
  g_assert_cmpuint (g_hash_table_size (texts), ==, 1);
  GBytes *text = g_hash_table_lookup (texts, files[0]);
  g_assert_cmpmem (g_bytes_get_data (text, NULL), g_bytes_get_size (text), "old", 3);
}

static void
test_checkout_of_another_owner (void)
{
  g_autofree char *first = make_checkout ();
  /* git's own way to test this without being root. */
  g_setenv ("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1", TRUE);
  g_setenv ("GIT_CONFIG_NOSYSTEM", "1", TRUE);
  g_setenv ("GIT_CONFIG_GLOBAL", "/dev/null", TRUE);
  g_autoptr (GError) error = NULL;
  g_assert_null (dg_git_resolve (dg_test_get_folder (), first, NULL, &error));
  g_unsetenv ("GIT_TEST_ASSUME_DIFFERENT_OWNER");
  g_assert_error (error, DG_ERROR, DG_ERROR_TOOL);
  g_assert_nonnull (strstr (error->message, "dubious ownership"));
  g_assert_nonnull (strstr (error->message, "safe.directory"));
}

static void
note_instruction (guint64 address, const char *instruction, gpointer text)
{
  g_string_append_printf (text, "%" G_GUINT64_FORMAT " %s\n", address, instruction);
}

static void
test_disassembly (gconstpointer program)
{
  g_autofree char *script = g_strdup_printf (
      "echo 'nop; nop; nop; nop; nop' | cc -c -x assembler - -o code.o && mkdir bin && "
      "ln -s \"$(command -v %s)\" bin/ && "
      "objdump -d code.o | awk -F: '/nop/ { print $1 + 0 }' | sed -n 2p",
      (const char *) program);
  g_autofree char *second = run_script (script);
  const guint64 size = g_ascii_strtoull (second, NULL, 10);
  g_autofree char *bin = g_build_filename (dg_test_get_folder (), "bin", NULL);
  g_autofree char *code = g_build_filename (dg_test_get_folder (), "code.o", NULL);
  g_autofree char *path = g_strdup (g_getenv ("PATH"));
  g_autoptr (GString) text = g_string_new (NULL);
  g_setenv ("PATH", bin, TRUE);
  g_assert_true (dg_disassemble (code, size, 2 * size, note_instruction, text, NULL, NULL));
  g_setenv ("PATH", path, TRUE);
  g_autofree char *expected =
      g_strdup_printf ("%" G_GUINT64_FORMAT " nop\n%" G_GUINT64_FORMAT " nop\n", size, 2 * size);
  g_assert_cmpstr (text->str, ==, expected);
}

/* Random walks through folders and links end where the kernel's do. */
static void
test_absolute_paths (void)
{
  g_free (run_script ("mkdir -p a/a/a a/b b/a && ln -s a/a/a link && ln -s ../b/a a/link"));
  static const char *const steps[] = { "a/", "b/", "link/", "../", "./", "/" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_misleading = 0;
  for (int i = 0; i < 2000; i++)
    {
      g_autoptr (GString) walk = g_string_new ("./");
      for (int n = g_rand_int_range (rand, 0, 6); n > 0; n--)
        g_string_append (walk, steps[g_rand_int_range (rand, 0, G_N_ELEMENTS (steps))]);
      g_autofree char *whole = g_build_filename (dg_test_get_folder (), walk->str, NULL);
      g_autofree char *absolute = dg_path_make_absolute (walk->str, dg_test_get_folder ());
      g_autofree char *as_text = g_canonicalize_filename (whole, NULL);
      GStatBuf meant, found;
      if (g_stat (whole, &meant) != 0)
        continue;
      g_assert_no_errno (g_stat (absolute, &found));
      g_assert_cmpuint (found.st_ino, ==, meant.st_ino);
      g_assert_null (strstr (absolute, "/../"));
      n_misleading += !g_str_equal (as_text, absolute);
    }
  g_assert_cmpuint (n_misleading, >, 0);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/process/input-and-environment", test_input_and_environment);
  g_test_add_func ("/process/failures-are-named", test_failures_are_named);
  g_test_add_func ("/process/the-end-can-be-asked-twice", test_the_end_can_be_asked_twice);
  g_test_add_func ("/process/nothing-outlives-it", test_nothing_outlives_a_process);
  g_test_add_func ("/git/revisions", test_revisions);
  g_test_add_func ("/git/checkout-of-another-owner", test_checkout_of_another_owner);
  g_test_add_data_func ("/disassembly/gnu", "objdump", test_disassembly);
  g_test_add_data_func ("/disassembly/llvm", "llvm-objdump", test_disassembly);
  g_test_add_func ("/paths/absolute", test_absolute_paths);
  return g_test_run ();
}
