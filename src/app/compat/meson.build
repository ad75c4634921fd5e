app_sources += files(
  'column-view.c',
  'deferred-scrolling.c',
  'file-chooser.c',
  'info-windows.c',
  'message.c',
  'moved-actions.c',
  'shared-menu.c',
)
