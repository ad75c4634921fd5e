app_sources += files('tab.c')
