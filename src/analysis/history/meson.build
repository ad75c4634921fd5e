analysis_sources += files(
  'chain.c',
  'history-events.c',
  'history-order.c',
  'history.c',
  'links.c',
  'trend.c',
)
