# Each layer is a static library that uses only those before it: see docs/architecture.md.
glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
math_dep = cc.find_library('m', required: false)

subdir('model')
subdir('tools')
subdir('readers')
subdir('analysis')
subdir('report')
subdir('state')
subdir('writers')
subdir('layout')
subdir('render')
subdir('jobs')
subdir('cli')
if get_option('gui')
  subdir('app')
endif
