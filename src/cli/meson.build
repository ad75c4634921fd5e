cli_sources = files(
  'annotate-command.c',
  'annotate-text.c',
  'diff-command.c',
  'history-command.c',
  'history-text.c',
  'main.c',
  'options.c',
  'overrides.c',
  'parts-command.c',
  'picture.c',
  'record-command.c',
  'report-options.c',
  'request-options.c',
  'terminal.c',
  'text-report.c',
  'text-table.c',
)

cli = executable('deltagrind-cli', cli_sources,
  include_directories: includes,
  dependencies: jobs_dep,
  install: true,
)
