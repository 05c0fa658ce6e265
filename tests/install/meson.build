# The test builds this itself, against the installed library. Here it only meets our warnings.
static_library('installed-host', 'host.c', dependencies: example_common_dep)

test('reference', python, args: ['-B', files('test_reference.py')])

if get_option('default_library') != 'both'
  subdir_done()
endif

has_viewer = not is_disabler(cumulus_viewer)
installed_targets = [
  libcumulus, libcumulus_static, libcumulus_io, libcumulus_io_static, cumulus_shot, cumulus_bench,
]
if has_viewer
  installed_targets += cumulus_viewer
endif

install_environment = {
  'CUMULUS_BUILD_DIR': meson.project_build_root(),
  'CUMULUS_VERSION': meson.project_version(),
  'CUMULUS_BINDIR': get_option('prefix') / get_option('bindir'),
  'CUMULUS_LIBDIR': get_option('prefix') / get_option('libdir'),
  'CUMULUS_INCLUDEDIR': get_option('prefix') / get_option('includedir'),
  'CUMULUS_SANITIZE': get_option('b_sanitize'),
  'CUMULUS_HAS_VIEWER': has_viewer.to_string(),
  'CC': ' '.join(cc.cmd_array()),
  'CXX': ' '.join(meson.get_compiler('cpp').cmd_array()),
  'PYTHONPATH': meson.current_source_dir() / '..' / 'programs',
}

engines = is_disabler(cumulus_ogre) ? {} : {'ogre': cumulus_ogre}
engines += is_disabler(cumulus_osg) ? {} : {'osg': cumulus_osg}

foreach name : ['install', 'distribution'] + engines.keys()
  test(name, python,
    args: ['-B', files('test_@0@.py'.format(name))],
    env: install_environment,
    depends: installed_targets + engines.get(name, []),
    suite: 'install',
    priority: long,
    timeout: 900)
endforeach

wgl_reference = executable('wgl-reference', 'wgl_reference.c', '../../examples/wgl/clouds.c',
  include_directories: '../../examples/wgl',
  dependencies: [cumulus_dep, example_common_dep])

test('windows', python,
  args: ['-B', files('test_windows.py')],
  env: install_environment + {'CUMULUS_WGL_REFERENCE': wgl_reference.full_path()},
  depends: wgl_reference,
  suite: 'windows',
  timeout: 900)
