layout_sources += files('curve.c')
