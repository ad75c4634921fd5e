/* Usage: shapes [NAME SIZE]...
 * Compares two profiles of an extreme shape, and takes them through every table, view and export.
 * Each pair of arguments has a process of its own, whose id is printed after that of one that does
 * nothing. Without arguments, it lists the shapes. */
#include <glib/gstdio.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "exercise.h"
#include "support.h"

/* Recursion that follows the input overflows this long before it would a real stack. */
#define STACK_BYTES ((gsize) 512 << 10)
#define HUB "hub"
#define FUNCTIONS_PER_RUN 10
#define WARM_UP_SIZE 40

typedef struct
{
  FILE *out;
  long n;
  /* Of each function. It differs between the sides. */
  long cost;
  /* What the table of shapes passes on. */
  const char *const *words;
  /* The number of its first function. */
  long first;
} Side;

/* The name of function @i, from a pattern in which # is its number, @ differs between the sides
 * and ~ is a text that g_str_hash() cannot tell from that of any other. */
static void
put_name (const Side *side, const char *key, const char *pattern, long i)
{
  fputs_unlocked (key, side->out);
  for (const char *c = pattern; *c != '\0'; c++)
    if (*c == '#')
      fprintf (side->out, "%ld", side->first + i + 2);
    else if (*c == '@')
      fputs_unlocked (side->cost == 2 ? "old" : "fresh", side->out);
    else if (*c == '~')
      for (int bit = 0; bit < 14; bit++)
        fputs_unlocked ((i >> bit & 1) != 0 ? "aZ" : "b9", side->out);
    else
      putc_unlocked (*c, side->out);
}

static void
put_function (const Side *side, long i)
{
  put_name (side, "fl=", side->words[1], i);
  put_name (side, "\nfn=", side->words[0], i);
  fprintf (side->out, "\n1 %ld\n", side->cost);
}

static void
put_call (const Side *side, long i, long n_below)
{
  put_name (side, "cfl=", side->words[1], i);
  put_name (side, "\ncfn=", side->words[0], i);
  fprintf (side->out, "\ncalls=1 1\n%ld %ld\n", i + 1, n_below * side->cost);
}

static void
put_hub (const Side *side, long cost)
{
  fprintf (side->out, "events: Ir\nfl=hub.c\nfn=" HUB "\n1 %ld\n", cost);
}

static void
write_chain (const Side *side)
{
  put_hub (side, 1);
  for (long i = 0; i < side->n; i++)
    {
      put_call (side, i, side->n - i);
      put_function (side, i);
    }
}

static void
write_cycle (const Side *side)
{
  write_chain (side);
  put_call (side, 0, 1);
}

/* Each function calls the next two: there are exponentially many stacks. */
static void
write_ladder (const Side *side)
{
  write_chain (side);
  for (long i = 0; i + 2 < side->n; i++)
    {
      put_function (side, i);
      put_call (side, i + 2, side->n - i);
    }
}

static void
write_callers (const Side *side)
{
  put_hub (side, side->n * side->cost);
  for (long i = 0; i < side->n; i++)
    {
      put_function (side, i);
      fprintf (side->out, "cfl=hub.c\ncfn=" HUB "\ncalls=1 1\n2 %ld\n", side->cost);
    }
}

static void
write_callees (const Side *side)
{
  put_hub (side, 1);
  for (long i = 0; i < side->n; i++)
    put_call (side, i, 1);
  for (long i = 0; i < side->n; i++)
    put_function (side, i);
}

/* The functions of Before are gone into their caller. */
static void
write_inlined (const Side *side)
{
  if (side->cost == 2)
    write_chain (side);
  else
    put_hub (side, 2 * side->n);
}

/* One piece of text, over and over, between a head and a tail. */
static void
write_repeated (const Side *side)
{
  put_name (side, "", side->words[0], 0);
  for (long i = 0; i < side->n; i++)
    put_name (side, "", side->words[1], i);
  fprintf (side->out, "%s %ld\n", side->words[2], side->cost);
}

/* A name of 256 bytes for each unit of size. */
static void
write_long_name (const Side *side)
{
  put_hub (side, 1);
  put_name (side, "cfn=(1) ", side->words[0], 0);
  for (int half = 1; half <= 2; half++)
    for (long i = 0; i < 128 * side->n; i += (long) strlen (side->words[half]))
      fputs_unlocked (side->words[half], side->out);
  fprintf (side->out, "\ncalls=1 1\n1 %ld\nfn=(1)\n1 %ld\n", side->cost, side->cost);
}

#define HEAD "events: Ir\nfl=hub.c\nfn=" HUB "\n"

typedef struct
{
  const char *name;
  void (*write) (const Side *side);
  const char *words[3];
} Shape;

static const Shape shapes[] = {
  { "chain", write_chain, { "f#", "a.c" } },
  { "cycle", write_cycle, { "f#", "a.c" } },
  { "ladder", write_ladder, { "f#", "a.c" } },
  { "callers", write_callers, { "f#", "a.c" } },
  { "renamed-chain", write_chain, { "@#", "a.c" } },
  { "renamed-callers", write_callers, { "@#", "a.c" } },
  { "renamed-callees", write_callees, { "@#", "a.c" } },
  { "runs", write_callees, { "f#", "a.c" } },
  { "inlined", write_inlined, { "f#", "a.c" } },
  { "namesakes", write_callees, { "f", "@#/@#.c" } },
  { "overloads", write_callees, { "f<@#>(int)", "a.c" } },
  { "clones", write_chain, { "f.part.#", "a.c" } },
  { "recursion", write_chain, { "f'#", "a.c" } },
  { "contexts", write_callees, { "f'g#", "a.c" } },
  { "colliding-names", write_callees, { "~::~", "~/~.c" } },
  { "colliding-files", write_repeated, { HEAD, "fi=~.h\n1 1\n", "1" } },
  { "large-ids",
    write_repeated,
    { HEAD "1 1\n", "fn=(9223372036#) f#\n1 1\n", "fn=(9223372036854775807) g\n1" } },
  { "lines", write_repeated, { HEAD, "#00 1\n", "1" } },
  { "parts", write_repeated, { "", "part: #\nthread: #\n" HEAD "1 1\ntotals: 1\n", HEAD "1" } },
  { "stack", write_repeated, { HUB, ";f#", "" } },
  { "recursive-stack", write_repeated, { HUB, ";f;g", "" } },
  { "long-name", write_long_name, { "@", "x", "y" } },
  { "long-template", write_long_name, { "@", "a<", ">" } },
  { "long-scope", write_long_name, { "@", "a::", "(" } },
  { "long-suffix", write_long_name, { "@", ".part.1", "'a" } },
  { "long-mangled", write_long_name, { "_Z1f", "P", "i" } },
};

typedef struct
{
  const Shape *shape;
  long n;
  const char *folder;
} Run;

/* Repeated runs each have functions of their own. */
static void
write_side (const Run *run, DgInput *input, long cost)
{
  const long n = g_str_equal (run->shape->name, "runs") ? FUNCTIONS_PER_RUN : run->n;
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (long first = 0; first < run->n; first += n)
    {
      g_autofree char *path = g_strdup_printf ("%s/side%ld-run%ld", run->folder, cost, first);
      const Side side = { fopen (path, "w"), n, cost, run->shape->words, first };
      g_assert_nonnull (side.out);
      run->shape->write (&side);
      g_assert_no_errno (fclose (side.out));
      g_strv_builder_add (paths, path);
    }
  *input = (DgInput){ .paths = g_strv_builder_end (paths), .merge = DG_MERGE_MEAN };
}

static void *
run_shape (void *data)
{
  const Run *run = data;
  g_autoptr (DgRequest) request = dg_request_new (NULL, NULL);
  write_side (run, &request->inputs[DG_BEFORE], 2);
  write_side (run, &request->inputs[DG_AFTER], 3);
  g_autoptr (GError) error = NULL;
  g_autoptr (DgDiff) diff = dg_diff_job_run (request, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  const gboolean is_counted = g_getenv ("SHAPES_ARE_COUNTED") != NULL;
  dg_exercise_diff (diff, &(DgExercise){ .folder = run->folder,
                                         .choice = dg_test_find_row (diff, HUB),
                                         .paints = !is_counted,
                                         .checks_words = !is_counted });
  return NULL;
}

static void
run_on_small_stack (const Shape *shape, long n)
{
  g_autofree char *folder = g_dir_make_tmp ("deltagrind-shape-XXXXXX", NULL);
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init (&attributes);
  pthread_attr_setstacksize (&attributes, STACK_BYTES);
  Run run = { shape, n, folder };
  g_assert_cmpint (pthread_create (&thread, &attributes, run_shape, &run), ==, 0);
  pthread_join (thread, NULL);
  dg_test_remove_folder (folder);
}

static const Shape *
find_shape (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    if (g_str_equal (name, shapes[i].name))
      return &shapes[i];
  g_error ("There is no shape %s", name);
}

static void
run_in_child (const Shape *shape, long n)
{
  const pid_t child = fork ();
  g_assert_no_errno (child);
  if (child == 0 && shape != NULL)
    run_on_small_stack (shape, n);
  if (child == 0)
    _exit (EXIT_SUCCESS);
  int status;
  g_assert_no_errno (waitpid (child, &status, 0));
  g_assert_cmpint (status, ==, 0);
  g_print ("%d\n", child);
}

int
main (int argc, char **argv)
{
  for (gsize i = 0; argc == 1 && i < G_N_ELEMENTS (shapes); i++)
    puts (shapes[i].name);
  if (argc == 1)
    return EXIT_SUCCESS;
  /* Valgrind spends most of its time translating code, which the children then inherit. */
  run_on_small_stack (find_shape (argv[1]), WARM_UP_SIZE);
  run_in_child (NULL, 0);
  for (int i = 1; i + 1 < argc; i += 2)
    run_in_child (find_shape (argv[i]), strtol (argv[i + 1], NULL, 10));
  return EXIT_SUCCESS;
}
