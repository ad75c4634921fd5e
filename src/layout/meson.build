layout_sources = files(
  'history/curve.c',
  'views/change-tree.c',
  'views/flame-tree.c',
  'views/flame.c',
  'views/graph-candidates.c',
  'views/graph-dot.c',
  'views/graph-ranking.c',
  'views/graph.c',
  'views/navigation.c',
  'views/scene.c',
  'views/shapes.c',
  'views/treemap-tree.c',
  'views/treemap.c',
  'views/view.c',
)
layout_deps = [report_dep, tools_dep]

layout_lib = static_library('dg-layout', layout_sources,
  include_directories: includes,
  dependencies: layout_deps,
)
layout_dep = declare_dependency(
  link_with: layout_lib,
  include_directories: includes,
  dependencies: layout_deps,
)
