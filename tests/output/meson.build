test_output = executable('test-output',
  'ambient.c', 'arguments.c', 'environment.c', 'exposure.c', 'motion.c', 'queries.c', 'shadows.c', 'suite.c',
  'sunlight.c', 'transparents.c',
  dependencies: test_support_dep)

test('output', test_output, priority: long, timeout: 600)
