analysis_sources += files('key-sort.c', 'search.c')
