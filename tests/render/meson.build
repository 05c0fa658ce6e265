test('render',
  executable('test-render',
    'budget.c', 'cameras.c', 'dense.c', 'depth.c', 'exposure.c', 'framebuffers.c', 'globe.c',
    'history.c', 'ray_rate.c', 'samples.c', 'stats.c', 'suite.c', 'transmittance.c', 'upsampling.c',
    'viewports.c',
    '../../src/render/governor.c',
    include_directories: '../../src',
    dependencies: test_support_dep),
  priority: long,
  timeout: 600)

test('path-traced',
  executable('test-path-traced', 'path_traced.c', dependencies: [test_support_dep, cumulus_io_dep]),
  timeout: 600)
