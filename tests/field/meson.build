test('field',
  executable('test-field',
    'grids.c', 'shapes.c', 'skipping.c', 'suite.c', 'volumes.c', 'wind.c',
    dependencies: test_support_dep),
  timeout: 600)
