old_tables = custom_target('old_tables',
  input: '1.0/scenes/sky.tables.xz',
  output: 'sky.tables',
  command: [find_program('xz'), '--decompress', '--stdout', '@INPUT@'],
  capture: true)

# It takes none of our dependency objects, which would bring today's headers.
test('abi-old-host',
  executable('test-old-host', 'test_old_host.c',
    c_args: ['-DSCENES="@0@/1.0/scenes/"'.format(meson.current_source_dir()),
             '-DTABLES="@0@"'.format(old_tables.full_path()),
             '-DHAS_ASSIMP=@0@'.format(assimp_dep.found().to_int())],
    include_directories: ['1.0', '..', '../../examples/common'],
    link_with: [test_support, example_common, libcumulus, libcumulus_io],
    dependencies: [check_dep, epoxy_dep, math_dep]),
  depends: old_tables,
  suite: 'abi',
  timeout: 600)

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

# A host may ship its own copy of cumulus.glsl.
foreach group : ['shadows', 'transparents']
  test('abi-glsl-' + group, test_output,
    env: {'CK_RUN_CASE': group,
          'CUMULUS_TEST_GLSL': meson.current_source_dir() / '1.0/cumulus/cumulus.glsl'},
    suite: 'abi',
    timeout: 600)
endforeach
