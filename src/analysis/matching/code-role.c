#include "analysis/matching/code-role.h"

#include <string.h>

#include "analysis/matching/name-keys.h"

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
  "std::*",   "__gnu_cxx::*", "__cxxabiv1::*", "__cxa_*",     "_Unwind_*",      "core::*",
  "alloc::*", "hashbrown::*", "str::*",        "caml_*",      "camlStdlib*",    "camlCamlinternal*",
  "php::*",   "<built-in *",  "<method '*",    "runtime.*",   "(below main)",   "__libc_*",
  "__mem*",   "__str*",       "_IO_*",         "memcpy",      "memmove",        "memset",
  "memcmp",   "strlen",       "strcmp",        "compare_val", "do_compare_val", NULL,
};
static const char *const library_objects[] = {
  "libc.so*", "libc-2.*",    "libm.so*",    "libm-2.*",  "libstdc++*",
  "libc++*",  "libgcc_s*",   "libpthread*", "libdl.so*", "libunwind*",
  "libstd-*", "vgpreload_*", "[kernel*",    "[vdso]",    NULL,
};

static gboolean
matches (const char *const *patterns, const char *text)
{
  for (; *patterns != NULL; patterns++)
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

static gboolean
is_script_library (const char *file)
{
  return g_str_has_prefix (file, "<frozen ") ||
         (strstr (file, "/lib/python") != NULL && strstr (file, "-packages/") == NULL);
}

DgRole
dg_role_of_function (const char *name, const char *file, const char *object)
{
  const char *library = dg_path_tail (object, 1);
  /* Callgrind finds no object for the sections that hold the stubs. */
  if (matches (trampoline_names, name) || g_str_has_suffix (name, "@plt") ||
      (object[0] == '\0' && g_str_has_prefix (name, "0x")))
    return DG_ROLE_TRAMPOLINE;
  if (matches (loader_objects, library) || (object[0] == '\0' && matches (loader_names, name)))
    return DG_ROLE_LOADER;
  if (matches (allocator_names, name) || matches (allocator_objects, library))
    return DG_ROLE_ALLOCATOR;
  if (matches (collector_names, name))
    return DG_ROLE_COLLECTOR;
  if (matches (library_objects, library) || is_script_library (file))
    return DG_ROLE_LIBRARY;
  const char *start = skip_to_namespace (name);
  const gboolean is_library = matches (library_names, start) ||
                              (name[0] == '<' && matches (library_names, name)) ||
                              g_str_has_prefix (start, "str>::");
  return is_library && !holds_closure_body (name) ? DG_ROLE_LIBRARY : DG_ROLE_PROGRAM;
}
