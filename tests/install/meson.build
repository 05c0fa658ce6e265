# The test builds this itself, against the installed library. Here it only meets our warnings.
static_library('installed-host', 'host.c', dependencies: example_common_dep)

if get_option('default_library') == 'both'
  test('install', find_program('python3'),
    args: ['-B', files('test_install.py')],
    env: {
      'CUMULUS_BUILD_DIR': meson.project_build_root(),
      'CUMULUS_VERSION': meson.project_version(),
      'CUMULUS_BINDIR': get_option('prefix') / get_option('bindir'),
      'CUMULUS_LIBDIR': get_option('prefix') / get_option('libdir'),
      'CUMULUS_INCLUDEDIR': get_option('prefix') / get_option('includedir'),
      'CUMULUS_SANITIZE': get_option('b_sanitize'),
      'CC': ' '.join(cc.cmd_array()),
      'CXX': ' '.join(meson.get_compiler('cpp').cmd_array()),
    },
    depends: [libcumulus, libcumulus_io, cumulus_shot, cumulus_bench],
    suite: 'install',
    timeout: 900)
endif
