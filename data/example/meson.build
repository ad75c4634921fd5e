foreach side : ['before', 'after']
  built_data += import('fs').copyfile(side + '.callgrind')
  install_data(side + '.callgrind', side / 'wordcount.c',
    preserve_path: true, install_dir: pkgdatadir / 'example')
  subdir(side)
endforeach
