formats_sources += files(
  'annex-profile.c',
  'annex-records.c',
  'annex.c',
  'cachegrind-writer.c',
  'callgrind-names.c',
  'callgrind-writer.c',
  'export-events.c',
  'export-text.c',
)
