render_sources += files(
  'chart.c',
  'sparkline.c',
)
