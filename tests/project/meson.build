python_tests += files('test_layers.py', 'test_docs.py')
if get_option('gui')
  python_tests += files('test_metadata.py', 'test_packages.py', 'test_translations.py')
endif
