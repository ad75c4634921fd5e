jobs_sources += files(
  'history-job.c',
  'history-load.c',
  'history-picture.c',
  'history-result.c',
  'history-rows.c',
)
