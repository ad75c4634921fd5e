benchmark('history', python, args: [files('history.py'), cli], timeout: 900)

if get_option('gui')
  benchmark('window', python, args: files('window.py'),
    env: window_env, depends: app, timeout: 900)
endif
