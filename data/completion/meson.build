# bash-completion loads the file that has the name of the command.
foreach program : get_option('gui') ? ['deltagrind-cli', 'deltagrind'] : ['deltagrind-cli']
  install_data('deltagrind.bash', rename: program,
    install_dir: get_option('datadir') / 'bash-completion/completions')
endforeach
