render_sources += files(
  'flame-painter.c',
  'graph-labels.c',
  'graph-painter.c',
  'legend.c',
  'marks.c',
  'painter.c',
  'poster.c',
  'scene-painter.c',
  'shape-text.c',
  'treemap-painter.c',
  'view-text.c',
)
