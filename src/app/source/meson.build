app_sources += files(
  'code-tags.c',
  'code-view.c',
  'cost-strip.c',
  'highlighter.c',
  'listing-view.c',
  'source-pane-actions.c',
  'source-pane.c',
  'sources-form.c',
)
app_sources += gnome.compile_resources('source-resources',
  ui_dir / 'source/source.gresource.xml',
  source_dir: ui_dir / 'source',
  c_name: 'dg_source',
)
app_deps += declare_dependency(
  dependencies: dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system'),
  compile_args: [
    '-DGTK_SOURCE_VERSION_MIN_REQUIRED=GTK_SOURCE_VERSION_5_6',
    '-DGTK_SOURCE_VERSION_MAX_ALLOWED=GTK_SOURCE_VERSION_5_6',
  ],
)
