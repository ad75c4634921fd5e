sanitizer = get_option('b_sanitize')
c_tests += files('test-folded-depth.c')

test('test-races',
  executable('test-races', 'test-races.c', sanitizer == 'thread' ? ['glib-order.c'] : [],
    dependencies: support_dep, export_dynamic: true),
  env: test_env, protocol: 'tap', suite: 'core', timeout: 600,
)
# So that every build compiles and checks it.
static_library('dg-glib-order', 'glib-order.c', dependencies: gio_dep)

shapes = executable('shapes', 'shapes.c',
  link_with: fuzz_targets, include_directories: '../fuzz', dependencies: support_dep,
)
# A sanitized program runs neither under Valgrind nor under a cap on its memory.
if sanitizer == 'none'
  python_tests += files('test_growth.py', 'test_limits.py')
endif
