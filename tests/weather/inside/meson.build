# These draw nothing. They read the library's own objects, which it does not export.
test('weather-inside',
  executable('test-weather-inside',
    'bolts.c', 'carriage.c', 'changes.c', 'map_storage.c', 'sampler_probe.c', 'suite.c',
    glad[1], embedded_shaders[1],
    objects: libcumulus.extract_all_objects(recursive: true),
    c_args: '-DCGLM_ALL_UNALIGNED',
    include_directories: ['../../../src', shader_include],
    dependencies: [test_support_dep, cglm_headers, dependency('qhull_r')]),
  timeout: 300)
