app_sources += files(
  'call-pane.c',
  'document-selection.c',
  'document-sources.c',
  'document.c',
  'event-choice.c',
  'event-columns.c',
  'event-picker.c',
  'findings-list.c',
  'function-table.c',
  'join-form.c',
  'load-progress.c',
  'notices.c',
  'request-title.c',
  'rules-form.c',
  'totals.c',
  'visits.c',
)
app_sources += gnome.compile_resources('comparison-resources',
  ui_dir / 'comparison/comparison.gresource.xml',
  source_dir: ui_dir / 'comparison',
  c_name: 'dg_comparison',
)
subdir('table')
