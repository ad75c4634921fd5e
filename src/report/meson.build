report_sources = files(
  'delta-text.c',
  'findings/findings-text.c',
  'findings/no-finding.c',
  'findings/sentences.c',
  'history/trend.c',
  'listing-text.c',
  'match-text.c',
  'notes.c',
  'number-text.c',
  'prose.c',
  'report-lines.c',
  'report-summary.c',
  'report-table.c',
  'table/cells.c',
  'table/columns.c',
  'table/table-copy.c',
  'table/table-text.c',
)
report_deps = [analysis_dep]

report_lib = static_library('dg-report', report_sources,
  include_directories: includes,
  dependencies: report_deps,
)
report_dep = declare_dependency(
  link_with: report_lib,
  include_directories: includes,
  dependencies: report_deps,
)
