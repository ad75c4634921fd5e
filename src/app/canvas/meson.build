app_sources += files(
  'breadcrumbs.c',
  'canvas-actions.c',
  'canvas-camera.c',
  'canvas-input.c',
  'canvas-pane.c',
  'canvas-snapshot.c',
  'canvas.c',
  'picture-export.c',
)
app_sources += gnome.compile_resources('canvas-resources',
  ui_dir / 'canvas/canvas.gresource.xml',
  source_dir: ui_dir / 'canvas',
  c_name: 'dg_canvas',
)
