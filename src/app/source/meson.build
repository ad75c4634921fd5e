app_sources += files('source-choice.c', 'source-pane.c')
