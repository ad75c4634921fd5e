analysis_sources += files(
  'findings.c',
  'flow-cycles.c',
  'flow-graph.c',
  'flow-reentry.c',
  'flow-return.c',
  'flow.c',
  'ranking.c',
  'sentences.c',
  'workload.c',
)
