window_env = test_env
window_env.set('DELTAGRIND', app.full_path())

# Each file has a desktop of its own, so they can run side by side.
window_tests = files(
  'test_source.py',
  'test_history.py',
  'test_parts.py',
  'test_calls.py',
  'test_comparison.py',
  'test_installed.py',
  'test_export.py',
  'test_layout.py',
  'test_opening.py',
  'test_pictures.py',
  'test_project.py',
  'test_record_dialog.py',
  'test_sampled.py',
  'test_races.py',
  'test_released.py',
  'test_suite.py',
  'test_tabs.py',
  'test_translated.py',
)
foreach source : window_tests
  test('window-' + fs.stem(source), python, args: [pytest_args, source],
    env: window_env, depends: app, suite: 'window', timeout: 900)
endforeach
