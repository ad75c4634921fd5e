app_sources += files(
  'chart-area.c',
  'chart-pane.c',
  'history-page.c',
  'profile-actions.c',
  'profile-list.c',
  'timeline-selection.c',
  'timeline.c',
  'trend-cells.c',
  'trend-table.c',
)
app_sources += gnome.compile_resources('history-resources',
  ui_dir / 'history/history.gresource.xml',
  source_dir: ui_dir / 'history',
  c_name: 'dg_history',
)
