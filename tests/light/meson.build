test('light',
  executable('test-light',
    'ambient.c', 'cache.c', 'changes.c', 'direct.c', 'energy.c', 'gains.c', 'lamps.c', 'phase.c',
    'suite.c', 'upkeep.c',
    dependencies: test_support_dep),
  priority: longest,
  timeout: 600)
