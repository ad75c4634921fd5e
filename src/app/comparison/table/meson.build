app_sources += files(
  'table-header.c',
  'table-layout.c',
  'table-row.c',
  'table-view-content.c',
  'table-view-input.c',
  'table-view.c',
)
