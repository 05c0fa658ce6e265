# What cumulus-shot, cumulus-bench and cumulus-viewer share.
example_program = static_library('example-program',
  'arguments.c', 'clock.c', 'complain.c', 'interruption.c', 'level.c', 'picture.c',
  'picture_file.c', 'stage.c', 'table_cache.c', 'tone_map.c',
  c_args: posix_arguments,
  dependencies: [example_common_dep, cumulus_dep, cumulus_io_dep,
                 dependency('stb', include_type: 'system'),
                 cc.find_library('tinyexr', has_headers: 'tinyexr.h')])

example_program_dep = declare_dependency(
  link_with: example_program,
  compile_args: posix_arguments,
  include_directories: '.',
  dependencies: [example_common_dep, cumulus_dep, cumulus_io_dep])
