formats_sources += files(
  'annotation-json.c',
  'disassembly.c',
  'git-revision.c',
  'path-index.c',
  'source-finder.c',
  'source-locations.c',
  'source-memory.c',
  'tool-output.c',
)
