jobs_sources = files(
  'data-folders.c',
  'diff-job.c',
  'diff-state.c',
  'export/export-job.c',
  'history/history-job.c',
  'history/history-load.c',
  'history/history-picture.c',
  'history/history-result.c',
  'history/history-rows.c',
  'job.c',
  'load-job.c',
  'parallel.c',
  'pictures/frame-job.c',
  'pictures/picture-job.c',
  'pictures/view-job.c',
  'profile-cache.c',
  'record/callgrind-run.c',
  'record/inside-options.c',
  'record/record-job.c',
  'record/record-plan.c',
  'record/recording.c',
  'source/annotate-job.c',
  'source/binaries.c',
  'source/machine-code.c',
  'source/path-index.c',
  'source/source-finder.c',
)
jobs_deps = [writers_dep, render_dep]

jobs_lib = static_library('dg-jobs', jobs_sources,
  include_directories: includes,
  dependencies: jobs_deps,
)
jobs_dep = declare_dependency(
  link_with: jobs_lib,
  include_directories: includes,
  dependencies: jobs_deps,
)
