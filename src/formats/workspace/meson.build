formats_sources += files(
  'key-reader.c',
  'opening.c',
  'recents.c',
  'stored-path.c',
  'tab-state.c',
  'workspace-file.c',
  'workspace-reader.c',
  'workspace-writer.c',
  'workspace.c',
)
