# Each release's folder, its CUMULUS_VERSION, and the tests of what it added.
releases = [
  ['1.0', 10000, 'since_1_0.c'],
  ['1.1', 10100, 'since_1_1.c'],
]

host_sources = ['old_host.c']
foreach release : releases
  folder = release[0]
  host_sources += release[2]

  old_tables = custom_target('tables-' + folder,
    input: folder / 'scenes/sky.tables.xz',
    output: 'sky-@0@.tables'.format(folder),
    command: [find_program('xz'), '--decompress', '--stdout', '@INPUT@'],
    capture: true)

  # It takes none of our dependency objects, which would bring today's headers.
  test('abi-host-' + folder,
    executable('test-host-@0@'.format(folder.underscorify()), host_sources,
      c_args: ['-DRELEASE=@0@'.format(release[1]),
               '-DFOLDER="@0@"'.format(meson.current_source_dir()),
               '-DTABLES="@0@"'.format(old_tables.full_path()),
               '-DHAS_ASSIMP=@0@'.format(assimp_dep.found().to_int())],
      include_directories: [folder, '..', '../../examples/common'],
      link_with: [test_support, example_common, libcumulus, libcumulus_io],
      dependencies: [check_dep, epoxy_dep, math_dep]),
    depends: old_tables,
    suite: 'abi',
    timeout: 600)

  # A host may ship its own copy of cumulus.glsl.
  foreach group : ['shadows', 'transparents']
    test('abi-glsl-@0@-@1@'.format(folder, group), test_output,
      env: {'CK_RUN_CASE': group,
            'CUMULUS_TEST_GLSL': meson.current_source_dir() / folder / 'cumulus/cumulus.glsl'},
      suite: 'abi',
      timeout: 600)
  endforeach
endforeach

test('abi-headers', python,
  args: ['-B', files('test_headers.py')],
  env: {'CC': ' '.join(cc.cmd_array())},
  suite: 'abi',
  timeout: 300)

# The baseline is of such a build.
if (host_machine.cpu_family() == 'x86_64' and cc.get_id() == 'gcc' and get_option('debug')
    and get_option('default_library') != 'static' and get_option('b_sanitize') == 'none')
  test('abi-baseline', python,
    args: ['-B', files('test_baseline.py')],
    env: {'CUMULUS_BUILD_DIR': meson.project_build_root()},
    depends: [libcumulus, libcumulus_io],
    suite: 'abi',
    timeout: 300)
endif
