jobs_sources += files(
  'annotate-job.c',
  'machine-code.c',
)
