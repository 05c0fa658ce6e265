cmake_folder = get_option('libdir') / 'cmake/cumulus'
is_static = get_option('default_library') == 'static'
has_dll = not is_static and host_machine.system() == 'windows'

cmake_values = pkgconfig_values + {
  'cmakedir': get_option('prefix') / cmake_folder,
  'includedir': get_option('prefix') / get_option('includedir'),
  'libdir': get_option('prefix') / get_option('libdir'),
  'librarydir': get_option('prefix') / get_option(has_dll ? 'bindir' : 'libdir'),
  'kind': is_static ? 'STATIC' : 'SHARED',
  'soversion': soversion,
  'core_file': fs.name(libcumulus.full_path()),
  'io_file': get_option('io') ? fs.name(libcumulus_io.full_path()) : '',
  'major': meson.project_version().split('.')[0],
  'pointer_size': cc.sizeof('void *'),
}

foreach name : ['cumulusConfig.cmake', 'cumulusConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: cmake_values,
    install_dir: cmake_folder)
endforeach
