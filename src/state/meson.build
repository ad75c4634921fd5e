state_sources = files(
  'history-labels.c',
  'history-state.c',
  'output-file.c',
  'project/attempts.c',
  'project/project-cache.c',
  'project/project.c',
  'project/recording-note.c',
  'project/suggestion.c',
  'request.c',
  'saved-diff/profile-records.c',
  'saved-diff/records.c',
  'saved-diff/saved-diff.c',
  'source-locations.c',
  'source-memory.c',
  'state-folder.c',
  'suite/benchmark-file.c',
  'suite/limits.c',
  'suite/suite-plan.c',
  'workspace/key-group.c',
  'workspace/opening.c',
  'workspace/recents.c',
  'workspace/tab-state.c',
  'workspace/workspace-file.c',
  'workspace/workspace-text.c',
  'workspace/workspace.c',
)
state_deps = [readers_dep, analysis_dep]

state_lib = static_library('dg-state', state_sources,
  include_directories: includes,
  dependencies: state_deps,
)
state_dep = declare_dependency(
  link_with: state_lib,
  include_directories: includes,
  dependencies: state_deps,
)
