test('gl',
  executable('test-gl',
    'belongings.c', 'contract.c', 'drivers.c', 'hostile.c', 'objects.c', 'programs.c', 'snapshot.c',
    'suite.c', 'targets.c',
    dependencies: test_support_dep),
  timeout: 600)
