analysis_sources = files()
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
