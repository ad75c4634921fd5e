formats_sources += files(
  'folded-writer.c',
  'folded.c',
  'line-reading.c',
  'perf-data.c',
  'perf-events.c',
  'perf-line.c',
  'perf-script.c',
  'perf-stack.c',
  'sample-filter.c',
  'sample-tally.c',
  'sampled.c',
  'span.c',
)
formats_deps += dependency('gio-unix-2.0', include_type: 'system')
