formats_sources += files(
  'csv-report.c',
  'format.c',
  'json-report.c',
  'json-writer.c',
  'markdown-report.c',
  'report-lines.c',
  'report-summary.c',
  'report-table.c',
)
