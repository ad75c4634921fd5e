formats_sources += files(
  'block-queue.c',
  'callgrind-reader.c',
  'name-table.c',
  'parser-costs.c',
  'parser-header.c',
  'parser-names.c',
  'parser-parts.c',
  'parser.c',
  'run-files.c',
  'scanner.c',
)
