app_sources += files(
  'cause-list.c',
  'suite-page.c',
  'suite-table.c',
)
app_sources += gnome.compile_resources('suite-resources',
  ui_dir / 'suite/suite.gresource.xml',
  source_dir: ui_dir / 'suite',
  c_name: 'dg_suite',
)
