# Debian's own Python has the modules that the tests import; another on the PATH may not.
python = find_program('/usr/bin/python3', 'python3')

test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'DELTAGRIND_CLI': meson.project_build_root() / 'src/cli/deltagrind-cli',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
  'G_SLICE': 'always-malloc',
  'LANGUAGE': 'en',
  'PYTHONDONTWRITEBYTECODE': '1',
})

# Each folder adds to these: C files with a main(), and pytest files that need no display.
c_tests = []
python_tests = []

subdir('support')
subdir('tools')
subdir('core')
subdir('matching')
subdir('table')
subdir('views')
subdir('source')
subdir('sampled')
subdir('record')
subdir('history')
subdir('workspace')
subdir('cli')
subdir('fuzz')
subdir('robustness')
subdir('project')

fs = import('fs')
# The sanitizers skip these. They take long, and others run the same code.
slow_tests = ['test-noise-sampling', 'test_compare', 'test_real_pairs']
foreach source : c_tests
  name = fs.stem(source)
  test(name, executable(name, source, dependencies: support_dep),
    env: test_env, protocol: 'tap', suite: name in slow_tests ? ['core', 'slow'] : 'core', timeout: 600)
endforeach

pytest_args = ['-m', 'pytest', '-q', '-p', 'no:cacheprovider']
foreach source : python_tests
  test(fs.stem(source), python, args: [pytest_args, source],
    env: test_env, suite: fs.stem(source) in slow_tests ? ['core', 'slow'] : 'core', timeout: 900)
endforeach

if get_option('gui')
  subdir('window')
endif
subdir('benchmarks')
