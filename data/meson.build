gnome = import('gnome')
datadir = get_option('datadir')

# What the window needs beside it to run from the build folder.
built_data = [gnome.compile_schemas(depend_files: app_id + '.gschema.xml')]
subdir('example')

install_data(app_id + '.gschema.xml', install_dir: schemadir)

# AppStream wants web addresses, which only a publisher has. Without one, its element is left out.
edits = []
foreach element : [['home_page', '/@HOME_PAGE@/d'], ['pictures', '/<screenshots>/,/<.screenshots>/d']]
  address = get_option(element[0])
  edits += ['-e', address == '' ? element[1] : 's|@' + element[0].to_upper() + '@|' + address + '|']
endforeach
metainfo = configure_file(input: app_id + '.metainfo.xml', output: 'untranslated.metainfo.xml',
  command: ['sed', edits, '@INPUT@'], capture: true)

foreach file : [
  ['desktop', app_id + '.desktop', '.desktop', 'applications'],
  ['xml', metainfo, '.metainfo.xml', 'metainfo'],
  ['xml', app_id + '.mime.xml', '.xml', 'mime/packages'],
]
  i18n.merge_file(type: file[0], input: file[1], output: app_id + file[2],
    po_dir: '../po', install: true, install_dir: datadir / file[3])
endforeach
install_data('../icons/scalable/apps' / app_id + '.svg',
  install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('../icons/symbolic/apps' / app_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache',
    required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
