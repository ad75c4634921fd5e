/* Short names, the keys that names are paired by, demangling and rewrite rules. */
#include <string.h>

#include "analysis/matching/code-role.h"
#include "analysis/matching/demangle.h"
#include "analysis/matching/name-keys.h"
#include "analysis/matching/rewrite-rules.h"
#include "analysis/matching/short-name.h"
#include "model/errors.h"
#include "support.h"

static void
parse (const char *name, DgNameKeys *keys, DgShortName *short_name)
{
  g_autofree char *demangled = dg_demangle (name);
  dg_name_keys_parse (keys, demangled != NULL ? demangled : name);
  dg_short_name_parse (short_name, keys->identity->str);
}

static void
test_short_names (void)
{
  static const char *const cases[][3] = {
    { "main", "main", "" },
    { "(below main)", "(below main)", "" },
    { "pack.isra.0.cold", "pack", "" },
    { "fopen@@GLIBC_2.2.5", "fopen", "" },
    { "shop::Cart::total(int) const [clone .part.0]", "shop::Cart::total", "shop::Cart" },
    { "(anonymous namespace)::name[abi:cxx11](char const*)", "name", "" },
    { "std::pair<int, int> const& ns::pick<int>(int)", "ns::pick", "ns" },
    { "unsigned long count<char>(char)", "count", "" },
    { "operator new(unsigned long)", "operator new", "" },
    { "Money::operator<(Money const&) const", "Money::operator<", "Money" },
    { "Out& operator<< <int>(Out&, int)", "operator<<", "" },
    { "bool ns::operator!=<A<int> >(A<int> const&)", "ns::operator!=", "ns" },
    { "Handle::operator bool() const", "Handle::operator bool", "Handle" },
    { "Grid::operator()(int, int)", "Grid::operator()", "Grid" },
    { "A::run(int) const::{lambda(int)#2}::operator()(int) const", "A::run::{lambda#2}", "A" },
    { "main::$_1::operator()() const", "main::$_1", "" },
    { "void std::sort<int*, f(int)::{lambda(int, int)#1}>(int*)", "std::sort<f::{lambda#1}>",
      "std" },
    { "non-virtual thunk to A::f()", "A::f [thunk]", "A" },
    { "_ZN4shop4Cart5totalEv", "shop::Cart::total", "shop::Cart" },
    { "_ZN4shop5total17h0123456789abcdefE.llvm.77", "shop::total", "shop" },
    { "_RNvCs1234_4shop5total", "shop::total", "shop" },
    { "_$LT$a..B$u20$as$u20$c..D$GT$::e::h0123456789abcdef", "a::B::e", "a::B" },
    { "<alloc::vec::Vec<T> as core::ops::Drop>::drop", "alloc::vec::Vec::drop", "alloc::vec::Vec" },
    { "a::b::<impl c::Show for d::E<T>>::show", "d::E::show", "d::E" },
    { "shop::main::{{closure}}", "shop::main::{{closure}}", "shop" },
    { "very::long_path::of_several::modules::Type::method", "Type::method",
      "very::long_path::of_several::modules::Type" },
    { "camlStdlib__List__map_12", "Stdlib.List.map", "Stdlib.List" },
    { "camlShop.fun_40", "Shop.fun_40", "Shop" },
    { "camlStdlib__$40_196", "Stdlib.@", "Stdlib" },
    { "<method 'get' of 'dict' objects>", "dict.get", "dict" },
    { "Tree.clone /home/a/tree.py:7", "Tree.clone tree.py:7", "Tree" },
    { "require_once::/var/www/lib/Db.php", "require_once::Db.php", "require_once" },
    { "Shop\\Cart->total", "Shop\\Cart->total", "Shop\\Cart" },
    { "main.(*Cart).Total", "main.(*Cart).Total", "main.(*Cart)" },
  };
  g_auto (DgNameKeys) keys;
  g_auto (DgShortName) short_name;
  dg_name_keys_init (&keys);
  dg_short_name_init (&short_name);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      parse (cases[i][0], &keys, &short_name);
      g_assert_cmpstr (short_name.name->str, ==, cases[i][1]);
      g_assert_cmpstr (short_name.scope->str, ==, cases[i][2]);
    }
}

static gboolean
have_one_shape (const char *const names[2])
{
  g_auto (DgNameKeys) keys;
  dg_name_keys_init (&keys);
  dg_name_keys_parse (&keys, names[0]);
  g_autofree char *first = g_strdup (keys.shape->str);
  dg_name_keys_parse (&keys, names[1]);
  return g_str_equal (first, keys.shape->str);
}

static void
test_shapes (void)
{
  static const char *const alike[][2] = {
    { "f", "f.constprop.0.isra.0" },
    { "f.lto_priv.1", "f.llvm.8827364" },
    { "f(int)", "f(int) [clone .part.0] [clone .cold]" },
    { "a::f::h0123456789abcdef", "a::f::hfedcba9876543210" },
    { "cfree@GLIBC_2.2.5", "__GI___libc_free" },
    { "glob@GLIBC_2.2.5", "glob@@GLIBC_2.27" },
    { "__memcpy_avx_unaligned_erms", "__memcpy_ssse3_back" },
    { "__strcmp_sse4_2", "__strcmp_evex" },
    { "_dl_runtime_resolve_xsave", "_dl_runtime_resolve_fxsave" },
    { "f()::{lambda()#1}::operator()() const", "f()::{lambda()#12}::operator()() const" },
    { "f::$_0::operator()()", "f::$_3::operator()()" },
    { "a::f::{closure#0}", "a::f::{closure#4}" },
    { "camlA__loop_54", "camlA__loop_580" },
    { "area", "area:14" },
    { "f._omp_fn.0", "f._omp_fn.1" },
    { "load C:\\old\\a.py:3", "load /new/a.py:30" },
    { "{closure:/a/b.php:3-5}", "{closure:/c/b.php:4-7}" },
    { "<built-in method x of type object at 0x95>", "<built-in method x of type object at 0xa7>" },
  };
  static const char *const different[][2] = {
    { "sha1", "sha256" },
    { "step_1", "step_2" },
    { "Tree", "Tree.clone" },
    { "Tree", "Tree.part" },
    { "blend_sse2", "blend_avx2" },
    { "__memcpy_avx2", "__memset_avx2" },
    { "f<1>()", "f<2>()" },
    { "malloc", "malloc@plt" },
    { "require::/a/b.php", "require::/a/c.php" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (alike); i++)
    if (!have_one_shape (alike[i]))
      g_test_fail_printf ("%s differs from %s", alike[i][0], alike[i][1]);
  for (gsize i = 0; i < G_N_ELEMENTS (different); i++)
    if (have_one_shape (different[i]))
      g_test_fail_printf ("%s is taken for %s", different[i][0], different[i][1]);
}

static void
test_any_name_gives_valid_text (void)
{
  static const char *const pieces[] = {
    "<",          ">",     "(",      ")",         "{",       "}",         "[",
    "]",          "::",    " ",      "operator",  "{lambda", "#1}",       "$_",
    "1",          "é",     "caml",   "camlA",     "__",      "_",         ".",
    ".cold",      "@",     "/",      "\\",        ":",       " as ",      "<impl ",
    " for ",      "'",     " const", " [clone .", "[abi:",   "_Z",        "_R",
    "$LT$",       "$u7b$", "-",      "f",         "0x",      "<method '", "<built-in method ",
    " thunk to ", "C:\\",  "$4",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (DgNameKeys) keys;
  g_auto (DgShortName) short_name;
  dg_name_keys_init (&keys);
  dg_short_name_init (&short_name);
  for (int round = 0; round < 60000; round++)
    {
      g_string_truncate (text, 0);
      for (int n = g_rand_int_range (rand, 1, 12); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
      /* A copy of the exact size lets the sanitiser see a read past the end. */
      g_autofree char *name = g_strdup (text->str);
      parse (name, &keys, &short_name);
      dg_role_of_function (name, "", "", DG_ROLE_PROGRAM);
      g_assert_cmpuint (short_name.name->len, >, 0);
      g_assert_true (g_utf8_validate_len (short_name.name->str, short_name.name->len, NULL));
      g_assert_true (g_utf8_validate_len (short_name.scope->str, short_name.scope->len, NULL));
    }

  /* A step that is quadratic in a name's length would take hours on these. */
  for (gsize i = 0; i < G_N_ELEMENTS (pieces); i++)
    {
      g_string_assign (text, i % 2 == 0 ? "a::b /1" : "a::b1");
      while (text->len < 1000000)
        g_string_append (g_string_append (text, pieces[i]), i % 3 == 0 ? " /" : "");
      parse (text->str, &keys, &short_name);
      g_assert_cmpuint (short_name.name->len, >, 0);
    }
}

/* Each template argument names the one before it twice. */
static void
test_exponential_mangling_is_left_alone (void)
{
  g_autoptr (GString) name = g_string_new ("_Z1f1AIiiE");
  for (int level = 0; level < 3; level++)
    g_string_append_printf (name, "S_IS%d_S%d_E", level, level);
  g_autofree char *small = dg_demangle (name->str);
  g_assert_nonnull (small);
  for (int level = 3; level < 36; level++)
    {
      const int digit = level < 10 ? '0' + level : 'A' + level - 10;
      g_string_append_printf (name, "S_IS%c_S%c_E", digit, digit);
    }
  g_assert_null (dg_demangle (name->str));
}

static void
test_roles_depend_on_language_and_object (void)
{
  static const struct
  {
    const char *name, *file, *object;
    DgRole role;
  } cases[] = {
    { "core::fmt::write", "/rustc/1/library/core/src/fmt/mod.rs", "app", DG_ROLE_LIBRARY },
    { "core::fmt::write", "", "app", DG_ROLE_LIBRARY },
    { "<alloc::string::String as core::clone::Clone>::clone", "", "app", DG_ROLE_LIBRARY },
    { "core::fmt::write", "fmt.cpp", "app", DG_ROLE_PROGRAM },
    { "core::hash::mix(int) const", "", "app", DG_ROLE_PROGRAM },
    { "core::Engine::run", "", "app", DG_ROLE_PROGRAM },
    { "void std::sort<int*>(int*, int*)", "algo.h", "app", DG_ROLE_LIBRARY },
    { "gc_mark_children", "gc.c", "/lib/libruby-3.1.so", DG_ROLE_COLLECTOR },
    { "gc_mark_children", "gc.c", "/bin/my-lisp", DG_ROLE_PROGRAM },
    { "runtime.start", "main.py", "", DG_ROLE_PROGRAM },
    { "runtime.gcDrain", "/go/src/runtime/mgc.go", "app", DG_ROLE_COLLECTOR },
    { "internal/bytealg.MakeNoZero", "/opt/sdk/src/runtime/slice.go", "app", DG_ROLE_LIBRARY },
    { "strings.(*Builder).grow", "strings/builder.go", "app", DG_ROLE_LIBRARY },
    { "shop/strings.Join", "shop/strings/join.go", "app", DG_ROLE_PROGRAM },
    { "loads", "/usr/lib/python3.11/json/__init__.py", "", DG_ROLE_LIBRARY },
    { "get", "/usr/lib/python3/dist-packages/requests/api.py", "", DG_ROLE_PROGRAM },
    { "malloc", "malloc.c", "/lib/libc.so.6", DG_ROLE_ALLOCATOR },
    { "qsort", "msort.c", "/lib/libc.so.6", DG_ROLE_LIBRARY },
    { "strcmp", "", "/lib/ld-linux-x86-64.so.2", DG_ROLE_LOADER },
    { "(below main)", "", "app", DG_ROLE_START },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_test_message ("%s in %s", cases[i].name, cases[i].file);
      g_assert_cmpint (dg_role_of_function (cases[i].name, cases[i].file, cases[i].object,
                                            dg_role_of_place (cases[i].file, cases[i].object)),
                       ==, cases[i].role);
    }
}

static void
test_rules (void)
{
  static const char *const cases[][3] = {
    { "s/o/0/", "foo", "f0o" },
    { "s/O/0/gi", "foo", "f00" },
    { "s/v[0-9]+\\/src/src/", "v12/src/a.c", "src/a.c" },
    { "s|^/old/|\\/new/|", "/old/a.c", "/new/a.c" },
    { "s/(a)(b)/$2\\1${1}0/", "ab", "baa0" },
    { "s/x/y/", "abc", NULL },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *const expressions[] = { cases[i][0], NULL };
      g_autoptr (GArray) rules = dg_rewrite_rules_new (expressions, NULL);
      g_autofree char *result = dg_rewrite_rules_apply (rules, cases[i][1]);
      g_assert_cmpstr (result, ==, cases[i][2]);
    }

  static const char *const bad[] = { "", "s", "a/b/", "s/a/b", "s/a/b/x", "s/(/b/", "s/a/\\g</" };
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      const char *const expressions[] = { "s/fine//", bad[i], NULL };
      g_autoptr (GError) error = NULL;
      g_assert_null (dg_rewrite_rules_new (expressions, &error));
      g_assert_error (error, DG_ERROR, DG_ERROR_BAD_OPTION);
      g_assert_nonnull (strstr (error->message, bad[i]));
    }
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/names/short", test_short_names);
  g_test_add_func ("/names/shapes", test_shapes);
  g_test_add_func ("/names/any", test_any_name_gives_valid_text);
  g_test_add_func ("/names/exponential-mangling", test_exponential_mangling_is_left_alone);
  g_test_add_func ("/names/rules", test_rules);
  g_test_add_func ("/names/roles", test_roles_depend_on_language_and_object);
  return g_test_run ();
}
