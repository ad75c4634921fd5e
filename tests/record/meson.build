python_tests += files('test_record.py')
