analysis_sources += files(
  'gate.c',
  'top-rows.c',
)
