jobs_sources += files(
  'history-job.c',
  'history-load.c',
  'history-picture.c',
  'history-rows.c',
)
