test('billboard',
  executable('test-billboard',
    'arguments.c', 'bake.c', 'depth.c', 'layering.c', 'lighting.c', 'measures.c', 'motion.c',
    'pictures.c', 'suite.c',
    dependencies: test_support_dep),
  priority: long,
  timeout: 600)
