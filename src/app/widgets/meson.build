app_sources += files(
  'children.c',
  'click-counter.c',
  'drawing.c',
  'folding-bar.c',
  'hunk-lines.c',
  'image-texture.c',
  'number-question.c',
  'paned-share.c',
  'plain-labels.c',
  'position-list.c',
  'style.c',
  'typed-list.c',
)
