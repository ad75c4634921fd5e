render_sources += files(
  'image.c',
  'palette.c',
  'typesetter.c',
)
