test('sky',
  executable('test-sky',
    'arguments.c', 'clouds.c', 'composite.c', 'extreme_lamps.c', 'haze.c', 'horizon.c', 'hosts.c',
    'measures.c', 'model.c', 'night.c', 'physics.c', 'proportion.c', 'shafts.c', 'space.c',
    'suite.c', 'sun.c', 'tables.c', 'terrain.c', 'through_cloud.c',
    dependencies: test_support_dep),
  priority: longest,
  timeout: 900)

test('bruneton',
  executable('test-bruneton', 'bruneton.c', 'measures.c', dependencies: test_support_dep),
  timeout: 600)
