report_sources = files(
  'delta-text.c',
  'findings/fact-sentences.c',
  'findings/findings-text.c',
  'findings/no-finding.c',
  'findings/sentences.c',
  'format.c',
  'history/bisection-text.c',
  'history/trend.c',
  'listing-text.c',
  'machine-text.c',
  'match-text.c',
  'notes.c',
  'number-text.c',
  'prose.c',
  'report.c',
  'source-page.c',
  'suite/suite-text.c',
  'suite/suite.c',
  'table/cells.c',
  'table/columns.c',
  'table/figures.c',
  'table/table-copy.c',
  'table/table-query.c',
  'table/table-text.c',
  'table/table.c',
  'totals-text.c',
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
