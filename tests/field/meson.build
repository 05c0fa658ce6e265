test('field',
  executable('test-field',
    'automaton.c', 'automaton_rules.c', 'mesh_changes.c', 'meshes.c',
    'grids.c', 'noise.c', 'shapes.c', 'skipping.c', 'storage.c', 'suite.c', 'volumes.c', 'wind.c',
    dependencies: test_support_dep),
  priority: long,
  timeout: 600)
