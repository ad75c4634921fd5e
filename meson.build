project('deltagrind', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

app_id = 'app.deltagrind.Deltagrind'
cc = meson.get_compiler('c')
pkgdatadir = get_option('prefix') / get_option('datadir') / meson.project_name()
schemadir = get_option('prefix') / get_option('datadir') / 'glib-2.0/schemas'

config = configuration_data()
config.set_quoted('DG_APP_ID', app_id)
config.set_quoted('DG_VERSION', meson.project_version())
config.set_quoted('DG_LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('DG_PKGDATADIR', pkgdatadir)
config.set_quoted('DG_SCHEMADIR', schemadir)
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="@0@"'.format(meson.project_name()),
  # Pinned to Debian 12's versions, so that one code path builds cleanly on old and new.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wformat=2', '-Wno-format-nonliteral', '-Wmissing-prototypes', '-Wshadow',
    '-Wstrict-prototypes', '-Wvla', '-Wwrite-strings',
  ),
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

includes = include_directories('.', 'src')

subdir('po')

if get_option('gui')
  subdir('data')
endif
subdir('data/man')
subdir('data/completion')
subdir('src')
if get_option('tests')
  subdir('tests')
endif
