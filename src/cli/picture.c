#include "cli/picture.h"

#include <glib/gi18n.h>

#define MAX_SCALE 8

void
dg_picture_options_clear (DgPictureOptions *options)
{
  g_free (options->focus);
  g_free (options->search);
  g_free (options->given);
}

/* The place of @value among @choices, which are separated by "|". */
static gboolean
parse_choice (const char *name, const char *value, const char *choices, guint *index,
              GError **error)
{
  g_auto (GStrv) words = g_strsplit (choices, "|", -1);
  for (*index = 0; words[*index] != NULL; (*index)++)
    if (g_str_equal (words[*index], value))
      return TRUE;
  return dg_cli_fail (error, _ ("%s takes one of %s, not “%s”"), name, choices, value);
}

/* In the order of their enums. */
#define VIEWS "treemap|graph|flame"
#define AREAS "change|cost"
#define GROUPINGS "file|class"
#define SIDES "before|after"
#define FLOWS "auto|right|down"
#define STYLES "light|dark"

static gboolean
parse_size (DgImageSpec *image, const char *value, GError **error)
{
  g_auto (GStrv) parts = g_strsplit_set (value, "xX", -1);
  guint64 width, height;
  if (g_strv_length (parts) != 2 ||
      !g_ascii_string_to_unsigned (parts[0], 10, DG_MIN_PICTURE_WIDTH, DG_MAX_IMAGE_SIDE, &width,
                                   NULL) ||
      !g_ascii_string_to_unsigned (parts[1], 10, DG_MIN_PICTURE_HEIGHT, DG_MAX_IMAGE_SIDE, &height,
                                   NULL))
    return dg_cli_fail (error, _ ("--size takes WIDTHxHEIGHT from %dx%d to %dx%d, not “%s”"),
                        DG_MIN_PICTURE_WIDTH, DG_MIN_PICTURE_HEIGHT, DG_MAX_IMAGE_SIDE,
                        DG_MAX_IMAGE_SIDE, value);
  image->width = (double) width;
  image->height = (double) height;
  return TRUE;
}

/* @value may end in @unit. */
static gboolean
parse_number (const char *name, const char *value, const char *unit, double least, double most,
              double *number, GError **error)
{
  char *end;
  *number = g_ascii_strtod (value, &end);
  if (end != value && (*end == '\0' || g_str_equal (end, unit)) && *number >= least &&
      *number <= most)
    return TRUE;
  return dg_cli_fail (error, _ ("%s takes a number from %g to %g, not “%s”"), name, least, most,
                      value);
}

static gboolean
parse_graph_option (DgViewOptions *view, const char *name, const char *value, GError **error)
{
  if (g_str_equal (name, "--depth"))
    {
      guint64 depth;
      if (!g_ascii_string_to_unsigned (value, 10, 1, DG_MAX_GRAPH_DEPTH, &depth, NULL))
        return dg_cli_fail (error, _ ("%s takes a number from %g to %g, not “%s”"), name, 1.0,
                            (double) DG_MAX_GRAPH_DEPTH, value);
      view->depth = (guint32) depth;
      return TRUE;
    }
  double percent = 0;
  const gboolean fits = g_str_equal (value, "fit");
  if (!fits && !parse_number (name, value, "%", 0, 100, &percent, error))
    return FALSE;
  view->cut_off = fits ? DG_CUT_OFF_TO_FIT : percent / 100;
  return TRUE;
}

static gboolean
parse_option (const char *name, const char *value, gpointer data, GError **error)
{
  DgPictureOptions *options = data;
  const struct
  {
    const char *name;
    const char *choices;
    guint *target;
  } choices[] = {
    { "--view", VIEWS, &options->view.kind },
    { "--area", AREAS, &options->view.area },
    { "--tiles-by", GROUPINGS, &options->view.grouping },
    { "--widths", SIDES, &options->view.side },
    { "--flow", FLOWS, &options->view.flow },
    { "--style", STYLES, (guint *) &options->dark },
  };

  if (options->given == NULL)
    options->given = g_strdup (name);
  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    if (g_str_equal (name, choices[i].name))
      return parse_choice (name, value, choices[i].choices, choices[i].target, error);
  if (g_str_equal (name, "--inverted"))
    return options->view.is_inverted = TRUE;
  if (g_str_equal (name, "--size"))
    return parse_size (&options->image, value, error);
  if (g_str_equal (name, "--scale"))
    return parse_number (name, value, "x", 0.25, MAX_SCALE, &options->image.scale, error);
  if (g_str_equal (name, "--depth") || g_str_equal (name, "--cut-off"))
    return parse_graph_option (&options->view, name, value, error);

  char **text = g_str_equal (name, "--focus") ? &options->focus : &options->search;
  g_free (*text);
  *text = g_utf8_make_valid (value, -1);
  return TRUE;
}

static gboolean
check_image (GOptionContext *context G_GNUC_UNUSED, GOptionGroup *group G_GNUC_UNUSED,
             gpointer data, GError **error)
{
  const DgPictureOptions *options = data;
  return dg_image_spec_check (&options->image, error);
}

void
dg_picture_options_init (DgPictureOptions *options, DgCli *cli)
{
  static const struct
  {
    const char *name;
    const char *value;
    const char *help;
  } descriptions[] = {
    { "view", VIEWS, N_ ("Which picture to draw (default: treemap)") },
    { "size", "WxH", N_ ("Its size in pixels (default: 1280x720)") },
    { "scale", "N", N_ ("Enlarge it N times, for a dense screen or print") },
    { "style", STYLES, N_ ("Its colours (default: light)") },
    { "focus", N_ ("FUNCTION"), N_ ("Draw what is around this function") },
    { "highlight", N_ ("TEXT"), N_ ("Make the functions that TEXT finds stand out") },
    { "area", AREAS, N_ ("Treemap: what area stands for (default: change)") },
    { "tiles-by", GROUPINGS, N_ ("Treemap: how to group functions (default: file)") },
    { "depth", "N", N_ ("Call graph: how many calls away to go (default: 2)") },
    { "cut-off", N_ ("PERCENT|fit"), N_ ("Call graph: leave out smaller changes (default: fit)") },
    { "flow", FLOWS, N_ ("Call graph: which way calls point (default: auto)") },
    { "widths", SIDES, N_ ("Flame graph: whose costs are the widths (default: after)") },
    { "inverted", NULL, N_ ("Flame graph: start at self costs, with the callers below") },
  };
  *options = (DgPictureOptions){ .view = dg_view_options_default (DG_VIEW_TREEMAP),
                                 .image = { .width = 1280, .height = 720, .scale = 1 } };
  GOptionGroup *group =
      dg_cli_add_group (cli->context, "pictures", _ ("Pictures (png, svg and pdf):"), options);
  g_option_group_set_parse_hooks (group, NULL, check_image);

  for (gsize i = 0; i < G_N_ELEMENTS (descriptions); i++)
    {
      const GOptionEntry entries[] = {
        { descriptions[i].name, 0,
          descriptions[i].value != NULL ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
          G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION (gpointer) parse_option, descriptions[i].help,
          descriptions[i].value },
        G_OPTION_ENTRY_NULL,
      };
      g_option_group_add_entries (group, entries);
    }
}

gboolean
dg_picture_options_write (const DgPictureOptions *options, const DgDiff *diff, const DgCli *cli,
                          GError **error)
{
  DgPicture picture = { .diff = diff,
                        .options = options->view,
                        .look = { .dark = options->dark, .search = options->search },
                        .image = options->image };
  picture.options.style = cli->style;
  picture.image.format = cli->format;
  if (options->focus != NULL)
    {
      picture.options.focus = dg_comparison_find_row (diff->comparison, options->focus, error);
      if (picture.options.focus == DG_NO_ID)
        return FALSE;
    }
  return dg_picture_write (&picture, cli->output, NULL, error);
}
