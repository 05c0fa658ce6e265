io_test_args = ['-DBUILD_FOLDER="@0@"'.format(meson.current_build_dir()),
                '-DHAS_ASSIMP=@0@'.format(assimp_dep.found().to_int()),
                '-DHAS_NANOVDB=@0@'.format(has_nanovdb.to_int()),
                '-DHAS_OPENVDB=@0@'.format(has_openvdb.to_int())]
io_test_deps = [test_support_dep, cumulus_io_dep, dependency('threads'), math_dep,
                dependency('stb', include_type: 'system')]

# NanoVDB's builder is slow to compile with optimisation, and the tests' grids are small.
io_test_support = static_library('io-test-support',
  'allowance.c', 'files.c', 'images.c', 'reports.c', 'scenes.c',
  has_nanovdb ? 'nanovdb_writer.cpp' : [],
  c_args: io_test_args,
  # The builder shifts negative indices left.
  cpp_args: [cpp.get_supported_arguments('-fno-sanitize=shift-base'),
             has_openvdb ? ['-DNANOVDB_USE_BLOSC', '-DNANOVDB_USE_ZIP'] : []],
  dependencies: [io_test_deps, openvdb_deps],
  override_options: ['optimization=0', 'debug=false'])

openvdb_test_support = []
if has_openvdb
  openvdb_test_support = static_library('openvdb-test-support', 'openvdb_writer.cpp',
    dependencies: [io_test_deps, openvdb_deps],
    override_options: ['optimization=0', 'debug=false'])
endif

# Some tests run out of memory on purpose.
io_test_environment = environment()
io_test_environment.append('ASAN_OPTIONS', 'allocator_may_return_null=1', separator: ':')

foreach name : ['early_refusal', 'grid_file', 'image_check', 'locale', 'map_file', 'mesh_file',
                'metar_region', 'metar_samples', 'metar_sky', 'metar_text', 'metar_weather',
                'scene', 'scene_axes', 'scene_billboards', 'scene_change', 'scene_document',
                'scene_edits', 'scene_file', 'scene_globe', 'scene_metar', 'scene_save',
                'scene_sky', 'scene_source', 'scene_storms', 'scene_weather', 'sequence',
                'slice_reader'] + (
    has_nanovdb ? ['nanovdb_reader', 'reference_files'] : []) + (has_openvdb ? ['openvdb_reader'] : [])
  program = executable('test_' + name, 'test_' + name + '.c',
    c_args: io_test_args,
    link_with: [io_test_support, openvdb_test_support],
    dependencies: io_test_deps,
    override_options: ['optimization=0'])
  if name == 'locale'
    test(name, find_program('with_locale.sh'),
      args: [meson.current_build_dir() / 'locales', program], suite: 'io', timeout: 300)
  else
    test(name, program, env: io_test_environment, suite: 'io', timeout: 300)
  endif
endforeach

benchmark('scaling',
  executable('bench_scaling', 'bench_scaling.c',
    c_args: io_test_args,
    link_with: [io_test_support, openvdb_test_support],
    dependencies: io_test_deps),
  timeout: 1800)
