#include "jobs/project/conditions.h"

#include <string.h>

#include "tools/host.h"
#include "tools/scratch-clone.h"

#define KEY_CHARS 16
#define CHECKOUT_VARIABLE "DELTAGRIND_CHECKOUT"

static const char *const run_variables[] = { "PATH", "HOME", "LD_LIBRARY_PATH", "VALGRIND_LIB" };
static const char *const build_variables[] = {
  "PATH", "CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "RUSTFLAGS", "RUSTUP_TOOLCHAIN",
};
static const char *const compilers[] = { "cc", "c++", "clang", "rustc", "go" };

static void
add_setting (GStrvBuilder *changes, const char *name, const char *value)
{
  g_autofree char *setting = g_strconcat (name, "=", value, NULL);
  if (value != NULL)
    g_strv_builder_add (changes, setting);
}

GStrv
dg_conditions_list_build_environment (const DgProject *project, const char *folder)
{
  g_autoptr (GStrvBuilder) changes = g_strv_builder_new ();
  g_strv_builder_add_many (changes, DG_UNSET_GIT_VARIABLES, NULL);
  add_setting (changes, "PWD", folder);
  add_setting (changes, CHECKOUT_VARIABLE, project->checkout);
  return g_strv_builder_end (changes);
}

GStrv
dg_conditions_list_run_environment (const DgProject *project)
{
  g_autoptr (GStrvBuilder) changes = g_strv_builder_new ();
  for (const char *const *setting = dg_host_get_environment (); *setting != NULL; setting++)
    {
      g_autofree char *name = g_strndup (*setting, strcspn (*setting, "="));
      g_strv_builder_add (changes, name);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (run_variables); i++)
    add_setting (changes, run_variables[i], dg_host_getenv (run_variables[i]));
  add_setting (changes, "LANG", "C.UTF-8");
  add_setting (changes, CHECKOUT_VARIABLE, project->checkout);
  return g_strv_builder_end (changes);
}

static void
add_text (GString *conditions, const char *text)
{
  text = text != NULL ? text : "";
  g_string_append_printf (conditions, "%zu:%s", strlen (text), text);
}

/* A recording from before an upgrade would show the upgrade as a change of the project's. */
static void
add_program (GString *conditions, const char *name)
{
  gint64 modified_usec = 0;
  g_free (dg_host_find_program (name, &modified_usec));
  g_string_append_printf (conditions, "%" G_GINT64_FORMAT ";", modified_usec);
}

char *
dg_conditions_hash (const DgProject *project, const DgBenchmark *benchmark)
{
  g_autoptr (GString) conditions = g_string_new (NULL);
  add_text (conditions, project->build);
  for (gsize i = 0; i < G_N_ELEMENTS (build_variables); i++)
    add_text (conditions, dg_host_getenv (build_variables[i]));
  for (gsize i = 0; i < G_N_ELEMENTS (compilers); i++)
    add_program (conditions, compilers[i]);
  if (benchmark != NULL)
    {
      add_text (conditions, benchmark->run);
      add_text (conditions, benchmark->inside);
      g_string_append_printf (conditions, "%d %d %u;", benchmark->simulate_cache,
                              dg_benchmark_dumps_instructions (benchmark), benchmark->n_runs);
      for (gsize i = 0; i < G_N_ELEMENTS (run_variables); i++)
        add_text (conditions, dg_host_getenv (run_variables[i]));
      add_text (conditions, dg_recorder_get_id (benchmark->recorder));
      add_program (conditions, benchmark->recorder == DG_RECORDER_PERF ? "perf" : "valgrind");
      /* It comes with the C library. */
      add_program (conditions, "ldd");
    }
  char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, conditions->str, -1);
  hash[KEY_CHARS] = '\0';
  return hash;
}
