#include "model/plain-text.h"
#include "report/suite/suite-text.h"
#include "writers/code-links.h"
#include "writers/suite/suite-writers.h"

/* GitHub shows no more of one kind for a step. */
#define MOST_ANNOTATIONS 10U
#define MOST_NAMES 10U
#define MOST_CHARS 2000U
/* What has to be escaped. */
#define IN_PROPERTY "%:,"
#define IN_MESSAGE "%"

/* dg_plain_text() leaves no line break, which would start a command of its own. */
static void
write_value (FILE *stream, const char *prefix, const char *text, const char *special)
{
  g_autofree char *plain = dg_plain_text (text, MOST_CHARS);
  fputs (prefix, stream);
  for (const char *at = plain; *at != '\0'; at++)
    if (strchr (special, *at) != NULL)
      fprintf (stream, "%%%02X", (guint) *at);
    else
      putc (*at, stream);
}

static const char *
get_level (const DgSuiteCause *cause)
{
  const char *level = "notice";
  for (guint i = 0; i < cause->effects->len; i++)
    {
      const DgCauseEffect *effect = dg_suite_cause_get_effect (cause, i);
      if (effect->delta > 0 && effect->row->exceeds_gate)
        return "error";
      level = effect->delta > 0 ? "warning" : level;
    }
  return level;
}

static void
write_cause (const DgSuite *suite, const DgSuiteCause *cause, const DgReportOptions *options,
             FILE *stream)
{
  const DgFindingText *finding = dg_suite_cause_get_effect (cause, 0)->finding;
  guint32 line = 0;
  g_autofree char *path = dg_code_link_find (options, finding->finding->location, &line);
  g_autofree char *size = dg_suite_cause_describe_size (suite, cause);
  g_autofree char *effects = dg_suite_cause_list_effects (suite, cause, MOST_NAMES);
  g_autofree char *detail = dg_suite_cause_describe (cause);
  g_autofree char *name = dg_plain_text (cause->name, DG_QUOTED_CHARS);
  fprintf (stream, "::%s ", get_level (cause));
  if (path != NULL)
    {
      write_value (stream, "file=", path, IN_PROPERTY);
      fprintf (stream, ",line=%u,", line);
    }
  write_value (stream, "title=", name, IN_PROPERTY);
  write_value (stream, " ", suite->rows->len > 1 ? size : finding->size, IN_PROPERTY);
  write_value (stream, "::", suite->rows->len > 1 ? detail : finding->detail, IN_MESSAGE);
  if (suite->rows->len > 1)
    write_value (stream, "%0A", effects, IN_MESSAGE);
  write_value (stream, "%0A", finding->evidence, IN_MESSAGE);
  putc ('\n', stream);
}

void
dg_suite_annotations_write (const DgSuite *suite, const DgReportOptions *options, FILE *stream)
{
  for (guint i = 0; i < MIN (suite->causes->len, MOST_ANNOTATIONS); i++)
    write_cause (suite, suite->causes->pdata[i], options, stream);
  for (guint i = 0; i < MIN (suite->n_failed, MOST_ANNOTATIONS); i++)
    {
      const DgSuiteRow *row = suite->rows->pdata[i];
      write_value (stream, "::error title=", row->name, IN_PROPERTY);
      write_value (stream, "::", row->problem, IN_MESSAGE);
      putc ('\n', stream);
    }
}
