app_sources += files(
  'data-folders.c',
  'settings.c',
)
