formats_sources += files(
  'byte-stream.c',
  'codec-packed.c',
  'codec-text.c',
  'file-stamp.c',
  'progress.c',
  'text-input.c',
)
formats_deps += [
  dependency('zlib', include_type: 'system'),
  dependency('liblzma', include_type: 'system'),
  dependency('libzstd', include_type: 'system'),
]
