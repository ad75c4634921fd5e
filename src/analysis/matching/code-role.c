#include "analysis/matching/code-role.h"

#include <string.h>

#include "model/recorded-path.h"

/* A pattern that ends in "*" is a prefix. Any other is a whole name, less a clone suffix, a version
 * or parameters. */

static const char *const allocator_names[] = {
  "malloc",
  "calloc",
  "realloc",
  "free",
  "cfree",
  "memalign",
  "posix_memalign",
  "aligned_alloc",
  "malloc_consolidate",
  "sysmalloc*",
  "_int_malloc",
  "_int_free*",
  "_int_realloc",
  "_int_memalign",
  "unlink_chunk",
  "alloc_perturb",
  "systrim",
  "tcache_init",
  "__libc_malloc*",
  "__libc_calloc*",
  "__libc_realloc",
  "__libc_free",
  "operator new*",
  "operator delete*",
  "__rust_alloc*",
  "__rust_dealloc",
  "__rust_realloc",
  "__rdl_*",
  "__rustc::__rust_alloc*",
  "__rustc::__rust_dealloc",
  "__rustc::__rust_realloc",
  "__rustc::__rdl_*",
  "je_*",
  "_rjem_*",
  "tcmalloc::*",
  "_PyObject_Malloc",
  "_PyObject_Free",
  "_emalloc*",
  "_efree*",
  "zend_mm_*",
  NULL,
};
static const char *const allocator_objects[] = {
  "libjemalloc*",
  "libtcmalloc*",
  "libmimalloc*",
  NULL,
};

static const char *const collector_names[] = {
  /* OCaml */
  "caml_call_gc*",
  "caml_garbage_collection",
  "caml_gc_dispatch",
  "caml_alloc_small_dispatch",
  "caml_check_urgent_gc",
  "caml_handle_gc_interrupt",
  "caml_poll_gc_work",
  "caml_minor_collection",
  "caml_empty_minor_heap*",
  "caml_oldify_*",
  "oldify_*",
  "caml_major_collection_slice",
  "major_collection_slice",
  "caml_finish_major_cycle",
  "mark_slice*",
  "sweep_slice",
  "do_some_marking",
  "caml_darken*",
  "caml_compact_heap*",
  "caml_alloc_shr_for_minor_gc",
  "caml_do_local_roots*",
  "bf_allocate*",
  "bf_merge_block",
  "pool_sweep",
  /* Go, Boehm, CPython, PHP, Ruby */
  "runtime.gc*",
  "runtime.scanobject",
  "runtime.greyobject",
  "runtime.markroot*",
  "runtime.bgsweep",
  "runtime.sweepone",
  "GC_mark*",
  "GC_collect*",
  "GC_try_to_collect*",
  "GC_reclaim*",
  "gc_collect*",
  "_PyGC_Collect*",
  "<built-in method gc.collect>",
  "zend_gc_collect*",
  "php::gc_collect_cycles",
  "garbage_collect",
  "gc_mark*",
  "gc_sweep*",
  NULL,
};

static const char *const loader_names[] = { "_dl_*", "do_lookup_x", "dl_main", NULL };
static const char *const loader_objects[] = { "ld-linux*", "ld-2.*", "ld-musl*", "ld64.so*", NULL };

static const char *const trampoline_names[] = {
  "caml_apply*",
  "caml_curry*",
  "caml_tuplify*",
  "caml_send*",
  "caml_c_call*",
  "non-virtual thunk*",
  "virtual thunk*",
  "__x86_indirect_thunk*",
  "__x86.get_pc_thunk*",
  "_dl_runtime_resolve*",
  NULL,
};

static const char *const library_names[] = {
  "std::*",         "__gnu_cxx::*",
  "__cxxabiv1::*",  "__cxa_*",
  "_Unwind_*",      "core::*",
  "alloc::*",       "hashbrown::*",
  "str::*",         "str>*",
  "str as *",       "caml_*",
  "camlStdlib*",    "camlCamlinternal*",
  "php::*",         "<built-in *",
  "<method '*",     "runtime.*",
  "(below main)",   "__libc_*",
  "__mem*",         "__str*",
  "_IO_*",          "memcpy",
  "memmove",        "memset",
  "memcmp",         "strlen",
  "strcmp",         "compare_val",
  "do_compare_val", NULL,
};
static const char *const library_objects[] = {
  "libc.so*", "libc-2.*",    "libm.so*",    "libm-2.*",  "libstdc++*",
  "libc++*",  "libgcc_s*",   "libpthread*", "libdl.so*", "libunwind*",
  "libstd-*", "vgpreload_*", "[kernel*",    "[vdso]",    NULL,
};

typedef struct
{
  DgRole role;
  const char *const *names;
  const char *const *objects;
} RolePatterns;

/* The first that matches decides. */
static const RolePatterns all_patterns[] = {
  { DG_ROLE_TRAMPOLINE, trampoline_names, NULL },
  { DG_ROLE_LOADER, loader_names, loader_objects },
  { DG_ROLE_ALLOCATOR, allocator_names, allocator_objects },
  { DG_ROLE_COLLECTOR, collector_names, NULL },
  { DG_ROLE_LIBRARY, library_names, library_objects },
};

static gboolean
matches (const char *const *patterns, const char *text)
{
  for (; patterns != NULL && *patterns != NULL; patterns++)
    {
      const char *p = *patterns;
      const char *c = text;
      while (*p == *c && *p != '\0' && *p != '*')
        p++, c++;
      if (*p == '*' || (*p == '\0' && strchr (".@(", *c) != NULL))
        return TRUE;
    }
  return FALSE;
}

#define N_STARTS 8192

static guint
hash_start (const char *name)
{
  guint hash = 0;
  for (int i = 0; i < 3 && name[i] != '\0'; i++)
    hash = hash * 67 + (guchar) name[i];
  return hash % N_STARTS;
}

/* Most names are ruled out by their first three letters, which every pattern has. */
static DgRole
match_name (const char *name)
{
  static guint8 lists_by_start[N_STARTS];
  static gsize is_ready = 0;
  if (g_once_init_enter (&is_ready))
    {
      for (gsize i = 0; i < G_N_ELEMENTS (all_patterns); i++)
        for (const char *const *pattern = all_patterns[i].names; *pattern != NULL; pattern++)
          lists_by_start[hash_start (*pattern)] |= (guint8) (1U << i);
      g_once_init_leave (&is_ready, 1);
    }
  for (guint lists = lists_by_start[hash_start (name)], i = 0; lists != 0; lists >>= 1, i++)
    if ((lists & 1) != 0 && matches (all_patterns[i].names, name))
      return all_patterns[i].role;
  return DG_ROLE_PROGRAM;
}

/* Passes a return type, or the "<" of a Rust method, to get to the function's own namespace. */
static const char *
skip_to_namespace (const char *name)
{
  if (name[0] == '<' && strstr (name, "::") != NULL)
    return name + strspn (name, "<&");
  const char *start = name;
  int depth = 0;
  for (const char *c = name; *c != '\0' && (depth > 0 || *c != '('); c++)
    if (*c == '<')
      depth++;
    else if (*c == '>' && depth > 0)
      depth--;
    else if (depth == 0 && *c == 'o' && g_str_has_prefix (c, "operator"))
      break;
    else if (depth == 0 && *c == ' ')
      start = c + 1;
  return start;
}

/* std::function and std::thread usually have the body of the user's lambda inlined in these. */
static gboolean
holds_closure_body (const char *name)
{
  return (strstr (name, "::_M_invoke(") != NULL || strstr (name, "::_M_run(") != NULL ||
          strstr (name, "::__function::__func<") != NULL) &&
         (strstr (name, "{lambda") != NULL || strstr (name, "$_") != NULL);
}

DgRole
dg_role_of_place (const char *file, const char *object)
{
  if (object[0] == '\0')
    return g_str_has_prefix (file, "<frozen ") ||
                   (strstr (file, "/lib/python") != NULL && strstr (file, "-packages/") == NULL)
               ? DG_ROLE_LIBRARY
               : DG_ROLE_PROGRAM;
  const char *library = dg_recorded_path_get_name (object);
  for (gsize i = 0; i < G_N_ELEMENTS (all_patterns); i++)
    if (matches (all_patterns[i].objects, library))
      return all_patterns[i].role;
  return DG_ROLE_PROGRAM;
}

DgRole
dg_role_of_function (const char *name, const char *object, DgRole of_place)
{
  /* Callgrind finds no object for the sections that hold the stubs. */
  if (object[0] == '\0' && name[0] == '0' && name[1] == 'x')
    return DG_ROLE_TRAMPOLINE;
  const char *mark = name + strcspn (name, " <@");
  if (*mark != '\0' && g_str_has_suffix (mark, "@plt"))
    return DG_ROLE_TRAMPOLINE;

  DgRole role = match_name (name);
  if (role == DG_ROLE_PROGRAM && *mark != '\0')
    role = match_name (skip_to_namespace (name));
  if (role == DG_ROLE_LIBRARY && holds_closure_body (name))
    return DG_ROLE_PROGRAM;
  if (role == DG_ROLE_TRAMPOLINE || of_place == DG_ROLE_PROGRAM)
    return role;
  return of_place == DG_ROLE_LIBRARY && role != DG_ROLE_PROGRAM ? role : of_place;
}
