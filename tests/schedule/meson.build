# These need no GL context. They call the library's own objects, which it does not export.
test('schedule',
  executable('test-schedule',
    'frames.c', 'globe.c', 'light.c', 'scheduler.c', 'suite.c', glad[1], embedded_shaders[1],
    objects: libcumulus.extract_all_objects(recursive: true),
    c_args: '-DCGLM_ALL_UNALIGNED',
    include_directories: ['../../src', shader_include],
    dependencies: [test_support_dep, cglm_headers, dependency('qhull_r')]))
