render_sources += files('palette.c')
