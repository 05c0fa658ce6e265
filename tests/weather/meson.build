test('weather',
  executable('test-weather',
    'arguments.c', 'extent.c', 'flight.c', 'lighting.c', 'map.c', 'measures.c', 'memory.c',
    'pacing.c', 'passes.c', 'space.c', 'state.c', 'suite.c',
    'time.c', 'transitions.c', 'variety.c',
    dependencies: test_support_dep),
  priority: longest,
  timeout: 900)

subdir('inside')
