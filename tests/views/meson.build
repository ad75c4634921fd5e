c_tests += files('test-call-graph.c', 'test-flame-graph.c', 'test-odd-pictures.c', 'test-treemap.c')
