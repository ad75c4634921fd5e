model_sources = files()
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
