app_sources += files(
  'column-view.c',
  'file-chooser.c',
  'info-windows.c',
  'message.c',
  'position-list.c',
)
