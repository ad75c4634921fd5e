c_tests += files('test-annotation.c', 'test-source-finder.c')
