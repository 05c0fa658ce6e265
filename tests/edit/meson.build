test('edit',
  executable('test-edit',
    'arguments.c', 'holes.c', 'ripples.c', 'suite.c', 'tunnels.c', 'upkeep.c', 'weather.c',
    dependencies: test_support_dep),
  priority: long,
  timeout: 600)
