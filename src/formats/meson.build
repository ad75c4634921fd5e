formats_sources = files(
  'foreign-files.c',
  'output-file.c',
  'read-options.c',
  'read-profile.c',
  'request.c',
)
formats_deps = [analysis_dep, gio_dep]

subdir('input')
subdir('callgrind')
subdir('sampled')
subdir('reports')
subdir('diff-file')
subdir('source')
subdir('history')
subdir('workspace')

formats_lib = static_library('dg-formats', formats_sources,
  include_directories: includes,
  dependencies: formats_deps,
)
formats_dep = declare_dependency(
  link_with: formats_lib,
  include_directories: includes,
  dependencies: formats_deps,
)
