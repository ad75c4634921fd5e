app_sources += files('file-chooser.c', 'message.c')
