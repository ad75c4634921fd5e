shapes = executable('shapes', 'shapes.c',
  link_with: fuzz_targets, include_directories: '../fuzz', dependencies: support_dep,
)
