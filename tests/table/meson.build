c_tests += files(
  'test-cells.c',
  'test-key-sort.c',
  'test-table.c',
)
