app_sources += files(
  'part-list.c',
  'parts-dialog.c',
  'side-editor.c',
)
app_sources += gnome.compile_resources('parts-resources',
  ui_dir / 'parts/parts.gresource.xml',
  source_dir: ui_dir / 'parts',
  c_name: 'dg_parts',
)
