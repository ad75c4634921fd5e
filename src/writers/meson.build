writers_sources = files(
  'annotation-json.c',
  'callgrind/cachegrind-writer.c',
  'callgrind/callgrind-names.c',
  'callgrind/callgrind-writer.c',
  'callgrind/export-events.c',
  'code-links.c',
  'csv-report.c',
  'folded-writer.c',
  'history-json.c',
  'json-findings.c',
  'json-report.c',
  'json-tables.c',
  'json-writer.c',
  'long-list.c',
  'markdown-findings.c',
  'markdown-report.c',
  'markdown-source.c',
  'markdown-writer.c',
  'pprof-writer.c',
  'project-json.c',
  'suite/annotations.c',
  'suite/suite-json.c',
  'suite/suite-markdown.c',
)
writers_deps = [report_dep, state_dep]

writers_lib = static_library('dg-writers', writers_sources,
  include_directories: includes,
  dependencies: writers_deps,
)
writers_dep = declare_dependency(
  link_with: writers_lib,
  include_directories: includes,
  dependencies: writers_deps,
)
