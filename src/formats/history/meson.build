formats_sources += files(
  'history-json.c',
  'history-labels.c',
  'history-state.c',
  'profile-folder.c',
)
