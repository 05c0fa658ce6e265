check_dep = dependency('check')

test_support = static_library('test-support',
  'air.c', 'allocator.c', 'attachments.c', 'billboards.c', 'cleanup.c', 'edits.c', 'geometry.c',
  'globe.c', 'grids.c', 'host.c', 'kernel.c', 'lamps.c', 'meshes.c', 'optics.c', 'outputs.c',
  'picture.c', 'refusal.c', 'runner.c', 'scenes.c', 'shader_cache.c', 'shader_text.c', 'tally.c',
  'terrain.c', 'view.c', 'weather.c', 'world.c',
  c_args: '-DSHADER_FOLDER="@0@"'.format(meson.project_source_root() / 'shaders'),
  dependencies: [check_dep, cumulus_dep, example_common_dep])

test_support_dep = declare_dependency(
  link_with: test_support,
  include_directories: include_directories('..'),
  dependencies: [check_dep, cumulus_dep, example_common_dep])
