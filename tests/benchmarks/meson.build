benchmark('matching', executable('benchmark-matching', 'matching.c', dependencies: support_dep),
  env: test_env, timeout: 900)
benchmark('growth', python, args: [files('growth.py'), cli], timeout: 900)
benchmark('large', python, args: [files('large.py'), cli], env: test_env, timeout: 3600)
benchmark('history', python, args: [files('history.py'), cli], timeout: 900)
benchmark('source', python, args: [files('source.py'), cli], timeout: 900)
benchmark('inlined', python, args: [files('inlined.py'), cli], timeout: 900)
benchmark('project', python, args: [files('project.py'), cli], timeout: 900)
benchmark('pictures',
  executable('benchmark-pictures', 'pictures.c', dependencies: support_dep, build_by_default: false),
  env: test_env, timeout: 300)
benchmark('formats', python, args: [files('formats.py'), cli], timeout: 1800)
benchmark('sampled', python, args: [files('sampled.py'), cli], timeout: 900)
benchmark('suite', python, args: [files('suite.py'), cli], timeout: 900)

if get_option('gui')
  benchmark('canvas', python, args: files('canvas.py'), env: window_env, depends: app, timeout: 300)
  benchmark('window', python, args: files('window.py'),
    env: window_env, depends: app, timeout: 900)
endif
benchmark('export', python, args: [files('export.py'), cli], timeout: 900)
