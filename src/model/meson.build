model_sources = files(
  'callee-bodies.c',
  'commit.c',
  'cost-table.c',
  'cycles.c',
  'errors.c',
  'event-meaning.c',
  'event-notes.c',
  'event.c',
  'hash.c',
  'id-groups.c',
  'id-heap.c',
  'id-map.c',
  'memo.c',
  'path-aliases.c',
  'plain-text.c',
  'profile-builder.c',
  'profile-finishing.c',
  'profile-merge.c',
  'profile.c',
  'recorded-path.c',
  'side.c',
  'string-pool.c',
  'symbol-names.c',
  'warnings.c',
  'word-list.c',
)
model_deps = [glib_dep]

model_lib = static_library('dg-model', model_sources,
  include_directories: includes,
  dependencies: model_deps,
)
model_dep = declare_dependency(
  link_with: model_lib,
  include_directories: includes,
  dependencies: model_deps,
)
