c_tests += files('test-round-trip.c')
python_tests += files(
  'test_annotate.py',
  'test_bisect.py',
  'test_compare.py',
  'test_diff.py',
  'test_export.py',
  'test_gates.py',
  'test_manuals.py',
  'test_paths.py',
  'test_pictures.py',
  'test_project_file.py',
  'test_released.py',
  'test_reports.py',
  'test_runs.py',
  'test_suites.py',
  'test_valgrind.py',
  'test_variations.py',
)
