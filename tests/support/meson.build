support_lib = static_library('dg-test-support', files('random-profile.c', 'support.c'),
  dependencies: jobs_dep,
)
support_dep = declare_dependency(
  link_with: support_lib,
  include_directories: include_directories('.'),
  dependencies: jobs_dep,
)
