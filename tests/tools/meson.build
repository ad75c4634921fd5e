c_tests += files('test-tools.c')
