configure_file(input: 'wordcount.c', output: '@PLAINNAME@', copy: true,
  install_dir: pkgdatadir / 'example/after')
