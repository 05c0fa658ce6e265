# From templates, because Meson's generator would list dependencies that only the build needs.
pkgconfig_values = {
  'prefix': get_option('prefix'),
  'libdir': '${prefix}' / get_option('libdir'),
  'includedir': '${prefix}' / get_option('includedir'),
  'version': meson.project_version(),
  'assimp': get_option('io') and assimp_dep.found() ? 'assimp' : '',
  'codecs': get_option('io') ? ' '.join(openvdb_packages) : '',
  'openvdb': get_option('io') and has_openvdb ? '-lopenvdb' : '',
}

foreach package : get_option('io') ? ['cumulus', 'cumulus-io'] : ['cumulus']
  configure_file(
    input: package + '.pc.in',
    output: package + '.pc',
    configuration: pkgconfig_values,
    install_dir: get_option('libdir') / 'pkgconfig')
endforeach
