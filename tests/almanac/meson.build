test('almanac',
  executable('test-almanac',
    'almanac.c', 'kernel.c', 'moon.c', 'stars.c', 'suite.c',
    c_args: '-DSHADER_FOLDER="@0@"'.format(meson.project_source_root() / 'shaders'),
    dependencies: [test_support_dep, math_dep]),
  timeout: 600)
