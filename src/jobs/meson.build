jobs_sources = files(
  'data-folders.c',
  'diff-job.c',
  'draft.c',
  'job.c',
  'load-job.c',
  'parallel.c',
  'profile-cache.c',
)
jobs_deps = [formats_dep, render_dep]

subdir('export')
subdir('pictures')
subdir('source')
subdir('history')
subdir('record')

jobs_lib = static_library('dg-jobs', jobs_sources,
  include_directories: includes,
  dependencies: jobs_deps,
)
jobs_dep = declare_dependency(
  link_with: jobs_lib,
  include_directories: includes,
  dependencies: jobs_deps,
)
