#include "report/number-text.h"

#include <glib/gi18n.h>
#include <langinfo.h>
#include <math.h>
#include <string.h>

#define MINUS "−"

DgText
dg_text_printf (const char *format, ...)
{
  DgText result;
  va_list arguments;
  va_start (arguments, format);
  g_vsnprintf (result.text, sizeof result.text, format, arguments);
  va_end (arguments);
  return result;
}

/* The C locale groups nothing, but eight digits in a row cannot be read. */
static const char *
get_group_separator (void)
{
  const char *separator = nl_langinfo (THOUSEP);
  if (separator[0] != '\0' && strlen (separator) <= 3 && g_utf8_validate (separator, -1, NULL))
    return separator;
  return strcmp (nl_langinfo (RADIXCHAR), ",") == 0 ? "." : ",";
}

static DgText
group_digits (guint64 number)
{
  const DgText digits = dg_text_printf ("%" G_GUINT64_FORMAT, number);
  const char *separator = get_group_separator ();
  DgText grouped;
  char *end = grouped.text;
  for (const char *digit = digits.text; *digit != '\0'; digit++)
    {
      if (digit > digits.text && strlen (digit) % 3 == 0)
        end = g_stpcpy (end, separator);
      *end++ = *digit;
    }
  *end = '\0';
  return grouped;
}

static DgText
three_digits (double value)
{
  if (value >= 999.5)
    return group_digits ((guint64) MIN (value + 0.5, 1e19));
  return dg_text_printf ("%.*f", value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2, value);
}

/* @value is not negative. */
static DgText
compact (double value, const DgSharedEvent *event)
{
  /* Translators: thousand, million and so on, as in "65.8 M". */
  const char *const counts[] = { "", C_ ("number", "k"), "M", "G", "T", "P", "E", NULL };
  const char *const times[] = { "ns", "µs", "ms", "s", NULL };
  /* Translators: bytes, in steps of 1000. */
  const char *const bytes[] = { C_ ("unit", "B"),
                                C_ ("unit", "kB"),
                                C_ ("unit", "MB"),
                                C_ ("unit", "GB"),
                                C_ ("unit", "TB"),
                                C_ ("unit", "PB"),
                                NULL };
  const DgUnit unit = event != NULL ? event->unit : DG_UNIT_COUNT;
  const char *const *suffix = unit == DG_UNIT_TIME ? times : unit == DG_UNIT_BYTES ? bytes : counts;
  if (value == 0)
    return dg_text_printf ("0");
  if (event != NULL)
    value *= (double) event->unit_size;

  /* A count of four digits is no longer than its short form. */
  if (unit == DG_UNIT_COUNT && value < 9999.5)
    return value == floor (value) ? group_digits ((guint64) value) : three_digits (value);
  const gboolean is_whole = value < 999.5 && value == floor (value);
  for (; value >= 999.5 && suffix[1] != NULL; suffix++)
    value /= 1000;
  return dg_text_printf (
      "%s %s", (is_whole ? group_digits ((guint64) value) : three_digits (value)).text, *suffix);
}

static DgText
magnitude (DgCost cost, const DgSharedEvent *event, DgTextStyle style)
{
  const guint64 size = cost < 0 ? -(guint64) cost : (guint64) cost;
  return style == DG_TEXT_EXACT ? group_digits (size) : compact ((double) size, event);
}

DgText
dg_text_cost (DgCost cost, const DgSharedEvent *event, DgTextStyle style)
{
  return dg_text_printf ("%s%s", cost < 0 ? MINUS : "", magnitude (cost, event, style).text);
}

DgText
dg_text_signed (double value, DgText size)
{
  return dg_text_printf ("%s%s", value > 0 ? "+" : value < 0 ? MINUS : "", size.text);
}

DgText
dg_text_delta (DgCost delta, const DgSharedEvent *event, DgTextStyle style)
{
  return dg_text_signed ((double) delta, magnitude (delta, event, style));
}

DgText
dg_text_mean (double cost, const DgSharedEvent *event)
{
  if (!isfinite (cost))
    return dg_text_printf ("–");
  return dg_text_printf ("%s%s", cost < 0 ? MINUS : "", compact (fabs (cost), event).text);
}

DgText
dg_text_count (gint64 count)
{
  return dg_text_cost (count, NULL, DG_TEXT_EXACT);
}

/* Never rounds a little to nothing, or nearly all to all. */
static DgText
percentage (const char *sign, double fraction)
{
  const double percent = fabs (fraction) * 100;
  DgText number = dg_text_printf ("%.*f", percent >= 9.95 ? 0 : percent >= 0.095 ? 1 : 2, percent);
  if (percent == 0)
    number = dg_text_printf ("0");
  else if (percent < 0.005)
    number = dg_text_printf ("<%.2f", 0.01);
  else if (percent >= 99.5 && percent < 100)
    number = dg_text_printf ("%.1f", MIN (percent, 99.9));
  else if (percent >= 999.5)
    number = compact (round (percent), NULL);
  /* Translators: a sign, if any, and a number: "+7.2%". */
  return dg_text_printf (C_ ("percentage", "%s%s%%"), sign, number.text);
}

DgText
dg_text_change (DgCost before, DgCost after)
{
  if (before == after)
    return percentage ("", 0);
  if (before == 0)
    /* Translators: in place of a percentage, when the cost was zero before. Keep it short. */
    return dg_text_printf ("%s", C_ ("change", "new"));
  const double ratio = (double) after / (double) before;
  if (before > 0 && ratio >= 10)
    return dg_text_printf ("×%s", compact (round (ratio), NULL).text);
  const DgCost delta = dg_cost_delta (before, after);
  return percentage (delta < 0 ? MINUS : "+", (double) delta / (double) before);
}

DgText
dg_text_share (double fraction)
{
  if (!isfinite (fraction))
    return dg_text_printf ("–");
  return percentage (fraction < 0 ? MINUS : "", fraction);
}
