layout_sources = files()
layout_deps = [analysis_dep, gio_dep]

subdir('views')
subdir('history')

layout_lib = static_library('dg-layout', layout_sources,
  include_directories: includes,
  dependencies: layout_deps,
)
layout_dep = declare_dependency(
  link_with: layout_lib,
  include_directories: includes,
  dependencies: layout_deps,
)
