c_tests += files('test-history.c', 'test-step-search.c')
python_tests += files('test_history_command.py')
