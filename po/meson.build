i18n = import('i18n')

# The programs depend on these, so that they are translated in the build folder too.
catalogues = i18n.gettext(meson.project_name(), preset: 'glib')[0]
