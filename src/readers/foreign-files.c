#include "readers/foreign-files.h"

#include <glib/gi18n.h>

/* How far into a file a mark that is not at its start may be. */
#define REACH 4096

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
  { "\ntime_unit: ", FALSE,
    N_ ("this is a Massif heap profile, which ms_print reads; for one that Deltagrind reads, use "
        "--xtree-memory=full") },
  { "\"dhatFileVersion\"", FALSE,
    N_ ("this is a DHAT heap profile, which dh_view.html reads; for one that Deltagrind reads, use "
        "--xtree-memory=full") },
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

const char *
dg_foreign_file_describe (DgSpan head)
{
  const DgSpan start = { head.text, MIN (head.length, REACH) };
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      /* A function can be called gmon_start. */
      const gboolean is_lookalike = g_str_equal (kinds[i].mark, "gmon") && dg_span_is_text (head);
      if (kinds[i].at_start ? dg_span_starts_with (head, kinds[i].mark) && !is_lookalike
                            : dg_span_find (start, kinds[i].mark) != NULL)
        return _ (kinds[i].description);
    }
  if (head.length > TAR_MARK_OFFSET && !dg_span_is_text ((DgSpan){ head.text, TAR_MARK_OFFSET }) &&
      dg_span_starts_with (dg_span_drop_first (head, TAR_MARK_OFFSET), "ustar"))
    return _ ("this is a tar archive; unpack it and open the profile inside");
  return NULL;
}
