analysis_sources += files(
  'distributions.c',
  'no-finding.c',
  'noise.c',
  'risk-budget.c',
  'run-spread.c',
  'sampling-error.c',
  'shares.c',
)
