test('almanac',
  executable('test-almanac',
    'almanac.c', 'moon.c', 'stars.c', 'suite.c',
    dependencies: [test_support_dep, math_dep]),
  timeout: 600)
