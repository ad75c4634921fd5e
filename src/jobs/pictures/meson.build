jobs_sources += files(
  'frame-job.c',
  'picture-job.c',
  'view-job.c',
)
