c_tests += files('test-workspace.c')
