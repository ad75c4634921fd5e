formats_sources += files('history-json.c', 'history-state.c', 'profile-folder.c')
