c_tests += files('test-history.c')
python_tests += files('test_history_command.py')
