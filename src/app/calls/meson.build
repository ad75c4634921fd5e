app_sources += files('event-pane.c', 'tree-pane.c')
app_sources += gnome.compile_resources('calls-resources',
  ui_dir / 'calls/calls.gresource.xml',
  source_dir: ui_dir / 'calls',
  c_name: 'dg_calls',
)
