# Pinned to Debian 12's versions, so that one code path builds cleanly on old and new.
toolkit_dep = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
    # glib-compile-resources writes a bundle as one string.
    '-Wno-overlength-strings',
  ],
)

# Each folder adds its sources, and a resource bundle of its templates under ui/.
app_sources = files('main.c')
app_deps = [jobs_dep, toolkit_dep]
ui_dir = meson.project_source_root() / 'ui'

subdir('compat')
subdir('settings')
subdir('widgets')
subdir('tab')
subdir('comparison')
subdir('calls')
subdir('canvas')
subdir('source')
subdir('page')
subdir('history')
subdir('parts')
subdir('export')
subdir('record')
subdir('project')
subdir('suite')
subdir('shell')

app = executable('deltagrind', app_sources,
  include_directories: includes,
  dependencies: app_deps,
  link_depends: [built_data, catalogues],
  install: true,
)
