#include "readers/foreign-files.h"

#include <glib/gi18n.h>

/* How far into a file a mark that is not at its start may be. */
#define REACH 4096

#define FIREFOX                                                                                    \
  N_ ("this is a Firefox Profiler file, which Deltagrind does not read; record with perf in "      \
      "place "                                                                                     \
      "of samply")
#define LEGACY_PPROF                                                                               \
  N_ ("this is in gperftools’ own format; convert it with “pprof -proto PROGRAM FILE > OUT”")

static const struct
{
  const char *mark;
  gboolean at_start;
  const char *description;
} kinds[] = {
  { "\177ELF", TRUE,
    N_ ("this is a program or a library, not a profile; record one with “valgrind --tool=callgrind "
        "PROGRAM”") },
  { "gmon", TRUE,
    N_ ("this is gprof’s gmon.out, which Deltagrind does not read; record a profile with Callgrind "
        "or perf") },
  { "\"preprocessedProfileVersion\"", FALSE, FIREFOX },
  { "\"stackwalk\"", FALSE, FIREFOX },
  { "\"traceEvents\"", FALSE,
    N_ ("this is a Chrome trace, which Deltagrind does not read; open it in speedscope, and export "
        "it from there") },
  { "\"selfSize\"", FALSE,
    N_ ("this is a V8 heap profile, which Deltagrind does not read; open it in speedscope, and "
        "export it from there") },
  { "\"node_fields\"", FALSE,
    N_ ("this is a V8 heap snapshot, which holds objects and not the costs of functions") },
  { "FLR", TRUE,
    N_ ("this is a Java Flight Recorder file; convert it with async-profiler’s “jfrconv -o "
        "collapsed FILE OUT”") },
  { "heap profile: ", TRUE, LEGACY_PPROF },
  { "\nProfile data file '", FALSE,
    N_ ("this is a report by callgrind_annotate; open the profile that it was made from") },
  { "\nEvents recorded: ", FALSE,
    N_ ("this is a report by cg_annotate; open the profile that it was made from") },
  { "PK\003\004", TRUE, N_ ("this is a zip archive; unpack it and open the profile inside") },
  { "BZh91AY&SY", TRUE,
    N_ ("this is packed with bzip2; unpack it first, or use gzip, xz or zstd") },
  { "\211PNG", TRUE, N_ ("this is a picture, not a profile") },
  { "<svg ", FALSE, N_ ("this is a picture, not a profile") },
  { "%PDF-", TRUE, N_ ("this is a PDF document, not a profile") },
};

/* A tar header has this after the member's name, owner and size. */
#define TAR_MARK_OFFSET 257

/* Its first words are 0, 3 and 0, of four or eight bytes. */
static gboolean
is_gperftools_cpu (DgSpan head)
{
  static const char narrow[12] = { [4] = 3 };
  static const char wide[24] = { [8] = 3 };
  return head.length > sizeof wide && (memcmp (head.text, narrow, sizeof narrow) == 0 ||
                                       memcmp (head.text, wide, sizeof wide) == 0);
}

/* It starts with its versions, as in "v 10400 3". */
static gboolean
is_heaptrack (DgSpan head)
{
  DgSpan line = dg_span_take_until (&head, '\n');
  return dg_span_is (dg_span_take_word (&line), "v") &&
         dg_span_is_hex (dg_span_take_word (&line)) && dg_span_is_hex (dg_span_take_word (&line)) &&
         (dg_span_starts_with (head, "X ") || dg_span_starts_with (head, "x "));
}

const char *
dg_foreign_file_describe (DgSpan head)
{
  if (is_gperftools_cpu (head))
    return _ (LEGACY_PPROF);
  if (is_heaptrack (head))
    return _ ("this is a heaptrack recording; convert it with “heaptrack_print -f FILE -F OUT”");
  const DgSpan start = { head.text, MIN (head.length, REACH) };
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      /* A function can be called gmon_start. */
      const gboolean is_lookalike =
          (g_str_equal (kinds[i].mark, "gmon") || g_str_equal (kinds[i].mark, "FLR")) &&
          dg_span_is_text (head);
      if (kinds[i].at_start ? dg_span_starts_with (head, kinds[i].mark) && !is_lookalike
                            : dg_span_find (start, kinds[i].mark) != NULL)
        return _ (kinds[i].description);
    }
  if (head.length > TAR_MARK_OFFSET && !dg_span_is_text ((DgSpan){ head.text, TAR_MARK_OFFSET }) &&
      dg_span_starts_with (dg_span_drop_first (head, TAR_MARK_OFFSET), "ustar"))
    return _ ("this is a tar archive; unpack it and open the profile inside");
  return NULL;
}
