test('core',
  executable('test-core',
    'arguments.c', 'globe.c', 'memory.c', 'space.c', 'structs.c', 'suite.c',
    dependencies: test_support_dep),
  timeout: 600)
