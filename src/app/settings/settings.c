#include "app/settings/settings.h"

#include "config.h"
#include "jobs/data-folders.h"

/* GLib looks only under the system's prefixes, which the program's own need not be among. */
static GSettings *
open_settings (void)
{
  g_autofree char *folder = dg_find_schema_folder ();
  GSettingsSchemaSource *source =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);
  if (source == NULL)
    return g_settings_new (DG_APP_ID);
  g_autoptr (GSettingsSchema) schema = g_settings_schema_source_lookup (source, DG_APP_ID, FALSE);
  g_settings_schema_source_unref (source);
  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (DG_APP_ID);
}

GSettings *
dg_settings_get (void)
{
  static GSettings *settings;
  if (settings == NULL)
    settings = open_settings ();
  return settings;
}

DgTextStyle
dg_settings_get_text_style (void)
{
  return g_settings_get_boolean (dg_settings_get (), "exact-numbers") ? DG_TEXT_EXACT
                                                                      : DG_TEXT_COMPACT;
}
