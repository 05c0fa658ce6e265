test('field',
  executable('test-field',
    'automaton.c', 'automaton_rules.c', 'mesh_changes.c', 'meshes.c',
    'grids.c', 'keyframes.c', 'noise.c', 'pages.c', 'shapes.c', 'skipping.c', 'storage.c', 'suite.c',
    'volumes.c', 'wind.c',
    dependencies: test_support_dep),
  priority: long,
  timeout: 600)

# This needs no GL context. It calls the library's own objects, which it does not export.
test('packing',
  executable('test-packing', 'packing.c', glad[1], embedded_shaders[1],
    objects: libcumulus.extract_all_objects(recursive: true),
    c_args: '-DCGLM_ALL_UNALIGNED',
    include_directories: ['../../src', shader_include],
    dependencies: [test_support_dep, cglm_headers, dependency('qhull_r')]),
  timeout: 300)
