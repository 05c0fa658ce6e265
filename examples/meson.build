posix_arguments = ['-D_XOPEN_SOURCE=700']

subdir('common')
subdir('program')

# Programs find the libraries and the scenes relative to themselves, so a tree can be moved.
relative_path = [find_program('python3'), '-c',
                 'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")']
program_folder = get_option('prefix') / get_option('bindir')
scene_folder = get_option('prefix') / get_option('datadir') / 'cumulus'
library_path = '$ORIGIN' / run_command(relative_path,
  get_option('prefix') / get_option('libdir'), program_folder, check: true).stdout()
installed_scenes = run_command(relative_path,
  scene_folder / 'scenes', program_folder, check: true).stdout()
source_scenes = run_command(relative_path,
  meson.current_source_dir() / 'scenes', meson.current_build_dir(), check: true).stdout()

install_subdir('scenes', install_dir: scene_folder)

cumulus_shot = executable('cumulus-shot',
  'shot/headroom.c', 'shot/main.c', 'shot/panorama.c', 'shot/progress.c', 'shot/sequence.c',
  dependencies: example_program_dep,
  install: true,
  install_rpath: library_path)

cumulus_bench = executable('cumulus-bench',
  'bench/cloudless.c', 'bench/course.c', 'bench/extras.c', 'bench/flicker.c', 'bench/obstacles.c',
  'bench/difference.c', 'bench/fidelity.c', 'bench/flight.c', 'bench/json.c', 'bench/lamps.c',
  'bench/lighting_error.c', 'bench/loading_timing.c', 'bench/main.c', 'bench/mesh_timing.c',
  'bench/measure.c', 'bench/report.c', 'bench/scenes.c', 'bench/timing.c', 'bench/traffic.c',
  'bench/bare_context.c', 'bench/brush.c', 'bench/flock.c', 'bench/transition.c', 'bench/work.c',
  c_args: ['-DINSTALLED_SCENES="@0@"'.format(installed_scenes),
           '-DSOURCE_SCENES="@0@"'.format(source_scenes)],
  dependencies: [example_program_dep, dependency('threads')],
  install: true,
  install_rpath: library_path)

glfw_dep = dependency('glfw3', version: '>=3.3', required: false, disabler: true)
cumulus_minimal = executable('cumulus-minimal', 'minimal/main.c',
  dependencies: [cumulus_dep, epoxy_dep, glfw_dep, math_dep])

# A host's shaders name what they include from the project's root.
embed_example_shaders = [
  find_program('../scripts/embed_example_shaders.py'),
  '--root', meson.project_source_root(),
  '--glslang', find_program('glslangValidator'),
  '--source', '@OUTPUT0@', '--header', '@OUTPUT1@', '--depfile', '@DEPFILE@', '@INPUT@',
]

subdir('viewer')
cumulus_viewer = executable('cumulus-viewer', viewer_sources,
  include_directories: 'viewer',
  dependencies: [example_program_dep, cglm_headers, glfw_dep, imgui_dep],
  install: true,
  install_rpath: library_path)

subdir('sdl')
subdir('ogre')
subdir('osg')
