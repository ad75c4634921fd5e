install_man('deltagrind-cli.1')
if get_option('gui')
  install_man('deltagrind.1')
endif
