# The distribution's Pillow imports only under its own Python, which may not be first on the PATH.
python = find_program('python3')
foreach name : ['python3', '/usr/bin/python3']
  candidate = find_program(name, required: false)
  if candidate.found() and run_command(candidate, '-c', 'import PIL', check: false).returncode() == 0
    python = candidate
    break
  endif
endforeach

program_environment = {
  'CUMULUS_SHOT': cumulus_shot.full_path(),
  'CUMULUS_BENCH': cumulus_bench.full_path(),
  'XDG_CACHE_HOME': test_cache_folder,
}

foreach name : ['shot', 'bench', 'scripts', 'table_cache']
  test(name, python,
    args: ['-B', files('test_@0@.py'.format(name))],
    env: program_environment,
    depends: [cumulus_shot, cumulus_bench],
    suite: 'programs',
    priority: name in ['bench', 'viewer'] ? longest : 0,
    timeout: 900)
endforeach

# Each is left out, like its host, where that lacks a dependency.
foreach name : ['minimal', 'sdl', 'viewer']
  host = get_variable('cumulus_' + name)
  test(name, python,
    args: ['-B', files('test_@0@.py'.format(name))],
    env: {'CUMULUS_' + name.to_upper(): host.full_path(), 'XDG_CACHE_HOME': test_cache_folder,
          'CUMULUS_HAS_ASSIMP': assimp_dep.found().to_string()},
    depends: host,
    suite: 'programs',
    priority: name in ['bench', 'viewer'] ? longest : 0,
    timeout: 900)
endforeach

bench_source = meson.project_source_root() / 'examples' / 'bench'
test('bench-figures',
  executable('test-bench-figures', 'test_bench_figures.c',
    bench_source / 'difference.c', bench_source / 'flight.c', bench_source / 'lamps.c',
    bench_source / 'traffic.c', bench_source / 'transition.c', bench_source / 'flicker.c',
    bench_source / 'obstacles.c', bench_source / 'lighting_error.c',
    include_directories: include_directories('../../examples'),
    dependencies: [example_program_dep, test_support_dep]),
  suite: 'programs')
