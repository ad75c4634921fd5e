c_tests += files(
  'test-callgrind-syntax.c',
  'test-damage.c',
  'test-deltas.c',
  'test-fast-path.c',
  'test-jobs.c',
  'test-memo.c',
)
