test('light',
  executable('test-light',
    'ambient.c', 'cache.c', 'direct.c', 'suite.c',
    dependencies: test_support_dep),
  timeout: 600)
