foreach side : ['before', 'after']
  configure_file(input: side + '.callgrind', output: '@PLAINNAME@', copy: true,
    install_dir: pkgdatadir / 'example')
  subdir(side)
endforeach
