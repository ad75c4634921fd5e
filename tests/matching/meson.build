c_tests += files(
  'test-finding-properties.c',
  'test-findings.c',
  'test-inlined-properties.c',
  'test-match-properties.c',
  'test-matching.c',
  'test-names.c',
)
python_tests += files('test_edits.py', 'test_likeness.py', 'test_real_pairs.py')
