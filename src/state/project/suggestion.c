#include "state/project/suggestion.h"

#include <glib.h>

/* The flags go with the compiler, since CFLAGS often holds what the build cannot do without. */
#define MAKE "make -j\"$(nproc)\" CC='cc -g -O2' CXX='c++ -g -O2'"

static const DgSuggestion suggestions[] = {
  { "Cargo.toml", "CARGO_PROFILE_RELEASE_DEBUG=true cargo build --release --target-dir target",
    "target/release/PROGRAM" },
  { "meson.build",
    "{ test -e _build/build.ninja || meson setup _build --buildtype=debugoptimized; } && "
    "meson compile -C _build",
    "_build/PROGRAM" },
  { "CMakeLists.txt",
    "cmake -B _build -DCMAKE_BUILD_TYPE=RelWithDebInfo && cmake --build _build -j\"$(nproc)\"",
    "_build/PROGRAM" },
  { "GNUmakefile", MAKE, "./PROGRAM" },
  { "makefile", MAKE, "./PROGRAM" },
  { "Makefile", MAKE, "./PROGRAM" },
};

const DgSuggestion *
dg_suggestion_find (const char *checkout)
{
  for (gsize i = 0; i < G_N_ELEMENTS (suggestions); i++)
    {
      g_autofree char *path = g_build_filename (checkout, suggestions[i].file, NULL);
      if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
        return &suggestions[i];
    }
  return NULL;
}
