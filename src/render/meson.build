render_sources = files(
  'history/chart.c',
  'history/sparkline.c',
  'source/page-picture.c',
  'style/image.c',
  'style/palette.c',
  'style/typesetter.c',
  'views/flame-painter.c',
  'views/graph-labels.c',
  'views/graph-painter.c',
  'views/legend.c',
  'views/marks.c',
  'views/painter.c',
  'views/poster.c',
  'views/scene-painter.c',
  'views/shape-text.c',
  'views/treemap-painter.c',
  'views/view-text.c',
)
render_deps = [layout_dep, dependency('pangocairo', include_type: 'system')]

render_lib = static_library('dg-render', render_sources,
  include_directories: includes,
  dependencies: render_deps,
)
render_dep = declare_dependency(
  link_with: render_lib,
  include_directories: includes,
  dependencies: render_deps,
)
