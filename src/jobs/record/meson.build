jobs_sources += files(
  'dump-folder.c',
  'record-job.c',
  'record-plan.c',
  'recording.c',
  'script-process.c',
)
