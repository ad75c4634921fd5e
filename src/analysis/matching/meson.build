analysis_sources += files('match-options.c', 'matching.c')
