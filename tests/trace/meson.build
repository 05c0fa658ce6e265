test_trace = executable('test-trace',
  'hosts.c', 'lights.c', 'medium.c', 'progress.c', 'scattering.c', 'suite.c',
  dependencies: test_support_dep)

test('trace', test_trace, timeout: 600)
