app_sources += files(
  'column-view.c',
  'file-chooser.c',
  'message.c',
  'position-list.c',
)
