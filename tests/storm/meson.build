test('storm',
  executable('test-storm',
    'fog.c', 'lightning.c', 'particles.c', 'precipitation.c', 'storms.c', 'suite.c',
    dependencies: test_support_dep),
  priority: long,
  timeout: 900)
