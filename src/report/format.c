#include "report/format.h"

#include <string.h>

static const struct
{
  const char *id;
  const char *suffix;
} formats[DG_N_FORMATS] = {
  [DG_FORMAT_TEXT] = { "text", ".txt" },
  [DG_FORMAT_JSON] = { "json", ".json" },
  [DG_FORMAT_CSV] = { "csv", ".csv" },
  [DG_FORMAT_MARKDOWN] = { "markdown", ".md" },
  [DG_FORMAT_CALLGRIND] = { "callgrind", ".callgrind" },
  [DG_FORMAT_CACHEGRIND] = { "cachegrind", ".cachegrind" },
  [DG_FORMAT_FOLDED] = { "folded", ".folded" },
  [DG_FORMAT_PPROF] = { "pprof", ".pprof" },
  [DG_FORMAT_PNG] = { "png", ".png" },
  [DG_FORMAT_SVG] = { "svg", ".svg" },
  [DG_FORMAT_PDF] = { "pdf", ".pdf" },
};

const char *
dg_format_get_id (DgFormat format)
{
  return formats[format].id;
}

const char *
dg_format_get_suffix (DgFormat format)
{
  return formats[format].suffix;
}

gboolean
dg_format_from_id (const char *id, DgFormat *format)
{
  for (DgFormat each = 0; each < DG_N_FORMATS; each++)
    if (g_ascii_strcasecmp (id, formats[each].id) == 0)
      {
        *format = each;
        return TRUE;
      }
  return FALSE;
}

gboolean
dg_format_from_path (const char *path, DgFormat *format)
{
  g_autofree char *name = g_path_get_basename (path);
  const char *suffix = strrchr (name, '.');
  if (suffix == NULL)
    return FALSE;
  for (DgFormat each = 0; each < DG_N_FORMATS; each++)
    if (g_ascii_strcasecmp (suffix, formats[each].suffix) == 0)
      {
        *format = each;
        return TRUE;
      }
  if (dg_format_from_id (g_str_has_suffix (name, ".pb.gz") ? "pprof" : suffix + 1, format))
    return TRUE;
  char *out = strstr (name, "grind.out");
  if (out == NULL)
    return FALSE;
  out[strlen ("grind")] = '\0';
  return dg_format_from_id (name, format);
}

DgFormat
dg_picture_format_for_path (const char *path, DgFormat usual)
{
  DgFormat named;
  return dg_format_from_path (path, &named) && dg_format_is_picture (named) ? named : usual;
}
