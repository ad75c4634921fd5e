c_tests += files(
  'test-findings.c',
  'test-match-properties.c',
  'test-matching.c',
  'test-names.c',
)
python_tests += files('test_real_pairs.py')
