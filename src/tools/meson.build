tools_sources = files(
  'answers.c',
  'build-flags.c',
  'build-products.c',
  'ctags.c',
  'debug-info/dwarf-names.c',
  'debug-info/dwarf-scopes.c',
  'debug-info/elf-file.c',
  'disassembly.c',
  'files.c',
  'git-blame.c',
  'git-log.c',
  'git.c',
  'host.c',
  'paths.c',
  'process.c',
  'scratch-clone.c',
  'supervisor.c',
)
tools_deps = [
  model_dep,
  gio_dep,
  dependency('gio-unix-2.0', include_type: 'system'),
  dependency('libdw', version: '>= 0.176', include_type: 'system'),
  dependency('libelf', include_type: 'system'),
]

tools_lib = static_library('dg-tools', tools_sources,
  include_directories: includes,
  dependencies: tools_deps,
)
tools_dep = declare_dependency(
  link_with: tools_lib,
  include_directories: includes,
  dependencies: tools_deps,
)
