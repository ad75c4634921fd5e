analysis_sources += files(
  'by-name.c',
  'contexts.c',
  'demangle.c',
  'explain.c',
  'folding.c',
  'match-options.c',
  'matcher.c',
  'matching.c',
  'name-keys.c',
  'name-table.c',
  'overrides.c',
  'qualified-name.c',
  'rewrite-rules.c',
  'rows.c',
  'short-name.c',
)
analysis_deps += cc.find_library('iberty', has_headers: 'libiberty/demangle.h')
