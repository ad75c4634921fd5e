render_sources = files()
render_deps = [layout_dep, dependency('pangocairo', include_type: 'system')]

subdir('style')
subdir('views')
subdir('history')

render_lib = static_library('dg-render', render_sources,
  include_directories: includes,
  dependencies: render_deps,
)
render_dep = declare_dependency(
  link_with: render_lib,
  include_directories: includes,
  dependencies: render_deps,
)
