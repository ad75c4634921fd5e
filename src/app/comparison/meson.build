app_sources += files(
  'comparison-page.c',
  'document.c',
  'draft.c',
  'event-picker.c',
  'row-identity.c',
  'trail.c',
)
app_sources += gnome.compile_resources('comparison-resources',
  ui_dir / 'comparison/comparison.gresource.xml',
  source_dir: ui_dir / 'comparison',
  c_name: 'dg_comparison',
)
