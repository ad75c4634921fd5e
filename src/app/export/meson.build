app_sources += files(
  'export-task.c',
  'export.c',
)
