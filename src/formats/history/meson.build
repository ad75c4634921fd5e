formats_sources += files('history-state.c')
