fuzz_targets = static_library('fuzz-targets',
  'contexts.c', 'file_targets.c', 'folder.c', 'metar_target.c', 'scene_target.c', 'table_target.c',
  'targets.c', 'weather_target.c',
  include_directories: '..',
  dependencies: [cumulus_io_dep, example_common_dep])

test('fuzz-targets',
  executable('test-fuzz-targets', 'seeds.c', 'test_targets.c',
    c_args: [io_test_args, '-DSEED_FOLDER="@0@"'.format(meson.current_build_dir() / 'seeds')],
    link_with: [fuzz_targets, io_test_support, openvdb_test_support],
    dependencies: io_test_deps),
  suite: 'fuzz', timeout: 600)

# In any build but that of scripts/fuzz, it only meets our warnings.
fuzzer_entry = static_library('fuzzer-entry', 'fuzzer.c', 'new_array.cpp',
  include_directories: '..')
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzzer',
    link_whole: fuzzer_entry,
    link_with: fuzz_targets,
    link_args: '-fsanitize=fuzzer',
    link_language: 'cpp')
endif
