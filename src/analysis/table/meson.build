analysis_sources += files(
  'cells.c',
  'columns.c',
  'figures.c',
  'key-sort.c',
  'namesakes.c',
  'row-groups.c',
  'search.c',
  'table-copy.c',
  'table-query.c',
  'table-text.c',
  'table-values.c',
  'table.c',
)
