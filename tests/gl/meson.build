test('gl',
  executable('test-gl',
    'belongings.c', 'contract.c', 'cuts.c', 'drivers.c', 'extensions.c', 'hostile.c',
    'imitation.c', 'loading.c', 'loss.c', 'objects.c', 'outputs.c', 'programs.c', 'quirks.c',
    'silence.c', 'snapshot.c', 'storms.c', 'suite.c', 'targets.c', 'under.c',
    export_dynamic: true,
    dependencies: test_support_dep),
  priority: longest,
  timeout: 1200)

test('portability',
  executable('test-portability',
    'bound.c', 'domains.c', 'findings.c', 'garbage.c', 'hazards.c', 'minimums.c', 'portability.c',
    'reflection.c', 'tour.c', 'watch.c',
    c_args: '-DSHADER_FOLDER="@0@"'.format(meson.project_source_root() / 'shaders'),
    dependencies: test_support_dep),
  priority: longest,
  timeout: 1200)

test('barriers',
  executable('test-barriers', 'barriers.c', '../../src/gl/barriers.c', glad[1], embedded_shaders[1],
    include_directories: ['../../src', shader_include],
    dependencies: [test_support_dep, cglm_headers]))

test('shader-build', find_program('python3'),
  args: ['-B', files('test_shader_build.py')],
  env: {'CC': ' '.join(cc.cmd_array())},
  timeout: 300)
