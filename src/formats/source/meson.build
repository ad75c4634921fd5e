formats_sources += files('source-locations.c')
