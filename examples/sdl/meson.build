sdl_dep = dependency('sdl2', version: '>=2.0.18', include_type: 'system', required: false)
cumulus_sdl = disabler()
if sdl_dep.found() and get_option('default_library') != 'shared'
  subdir('include/glad')
  cumulus_sdl = executable('cumulus-sdl', 'glad.c', 'main.c', host_glad,
    include_directories: [public_include, include_directories('include', is_system: true)],
    link_with: libcumulus_static,
    dependencies: [sdl_dep, math_dep])
endif
