jobs_sources += files(
  'annotate-job.c',
  'binaries.c',
  'machine-code.c',
)
