analysis_sources = files(
  'comparability.c',
  'comparison-lookup.c',
  'comparison.c',
  'delta-text.c',
  'deltas.c',
  'diff.c',
  'event-meaning.c',
  'measure.c',
  'number-text.c',
  'plain-text.c',
  'prose.c',
  'recorded-path.c',
  'recursion.c',
  'row-identity.c',
  'shared-events.c',
  'side-costs.c',
  'side.c',
  'stacks.c',
)
analysis_deps = [model_dep, math_dep]

subdir('matching')
subdir('findings')
subdir('noise')
subdir('table')
subdir('reports')
subdir('source')
subdir('history')

analysis_lib = static_library('dg-analysis', analysis_sources,
  include_directories: includes,
  dependencies: analysis_deps,
)
analysis_dep = declare_dependency(
  link_with: analysis_lib,
  include_directories: includes,
  dependencies: analysis_deps,
)
