test('weather',
  executable('test-weather',
    'arguments.c', 'controls.c', 'cumulus.c', 'distance.c', 'extent.c', 'flight.c', 'globe.c',
    'lighting.c', 'local.c', 'map.c', 'measures.c', 'memory.c', 'pacing.c', 'passes.c', 'space.c',
    'state.c', 'suite.c', 'survey.c', 'time.c', 'transitions.c', 'variety.c',
    dependencies: test_support_dep),
  priority: longest,
  timeout: 1800)

subdir('inside')
