jobs_sources += files(
  'export-job.c',
)
