#include "tools/build-flags.h"

#include <string.h>

#include "model/plain-text.h"
#include "model/side.h"
#include "tools/git.h"

#define MAX_BYTES ((gsize) 16 << 20)
#define MOST_CHARS 80

#define BUILD_FILES                                                                                \
  "*[Mm]akefile", "*Makefile.am", "*.mk", "*CMakeLists.txt", "*.cmake", "*meson.build",            \
      "*configure.ac", "*build.sh", "*Cargo.toml", "*.cargo/config.toml"

/* Those of GCC and Clang, then the settings of Cargo, Meson, Make and CMake. */
#define FLAG                                                                                       \
  "(?<![\\w-])(-O([0-3sgz]|fast)?(?![\\w-])|-DNDEBUG\\b|-march=[\\w.-]+|"                          \
  "-f(no-)?(inline|lto|unroll|tree-|omit-frame|stack-protector|sanitize|fast-math|builtin)[\\w=,-" \
  "]*|"                                                                                            \
  "(opt-level|lto|codegen-units|target-cpu|overflow-checks|buildtype|optimization|b_lto) *= "      \
  "*\"?\\w+\"?|"                                                                                   \
  "(CC|CXX) *[:?]?= *[a-z][\\w.+-]*|"                                                              \
  "CMAKE_BUILD_TYPE +\"?(Debug|Release|RelWithDebInfo|MinSizeRel)\"?)"

static int
compare_flags (gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED)
{
  return strcmp (a, b);
}

static void
count_flags (GTree *uses, const GRegex *pattern, const char *line)
{
  g_autofree char *code = g_utf8_make_valid (line + 1, (gssize) strcspn (line + 1, "#"));
  g_autoptr (GMatchInfo) match = NULL;
  for (g_regex_match (pattern, code, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *flag = g_match_info_fetch (match, 0);
      guint *counts = g_tree_lookup (uses, flag);
      if (counts == NULL)
        {
          counts = g_new0 (guint, DG_N_SIDES);
          g_tree_insert (uses, g_steal_pointer (&flag), counts);
        }
      counts[DG_BEFORE] += line[0] != '+';
      counts[DG_AFTER] += line[0] != '-';
    }
}

/* A flag that is only used more often, as by a new target, changes nothing. */
static char *
describe (GTree *uses)
{
  g_autoptr (GString) lost = g_string_new (NULL);
  g_autoptr (GString) gained = g_string_new (NULL);
  gboolean has_lone_flag = FALSE;
  for (GTreeNode *node = g_tree_node_first (uses); node != NULL; node = g_tree_node_next (node))
    {
      const guint *counts = g_tree_node_value (node);
      has_lone_flag |= counts[DG_BEFORE] == 0 || counts[DG_AFTER] == 0;
      if (counts[DG_BEFORE] != counts[DG_AFTER])
        g_string_append_printf (counts[DG_BEFORE] > counts[DG_AFTER] ? lost : gained, " %s",
                                (const char *) g_tree_node_key (node));
    }
  if (!has_lone_flag && (lost->len == 0 || gained->len == 0))
    return NULL;
  g_autofree char *text = g_strconcat (lost->len > 0 ? lost->str + 1 : "∅", " →",
                                       gained->len > 0 ? gained->str : " ∅", NULL);
  return dg_plain_text (text, MOST_CHARS);
}

char *
dg_build_flags_describe_change (const char *checkout, const char *before, const char *after,
                                GCancellable *cancellable)
{
  /* Unlike git diff, these never write the index. */
  const char *const *sides = before != NULL && after != NULL
                                 ? DG_WORDS ("diff-tree", "-r", before, after)
                             : after != NULL ? DG_WORDS ("diff-index", after, "-R")
                                             : DG_WORDS ("diff-index", before);
  g_auto (GStrv) words = g_strdupv ((GStrv) sides);
  dg_word_list_extend (&words,
                       DG_WORDS ("--unified=1000000", "--diff-filter=M", "--", BUILD_FILES));
  g_autofree char *output = dg_git_ask (checkout, (const char *const *) words, cancellable, NULL);
  if (output == NULL || *output == '\0' || strlen (output) > MAX_BYTES)
    return NULL;

  g_autoptr (GRegex) pattern = g_regex_new (FLAG, 0, 0, NULL);
  g_autoptr (GTree) uses = g_tree_new_full (compare_flags, NULL, g_free, g_free);
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);
  for (GStrv line = lines; *line != NULL; line++)
    if (**line == ' ' || **line == '+' || **line == '-')
      count_flags (uses, pattern, *line);
  return describe (uses);
}
