ogre_dep = dependency('OGRE', version: ['>=1.12', '<1.13'], include_type: 'system',
  required: false, disabler: true)

# The host reads its shaders as it runs, so this only puts them through glslang.
custom_target('ogre_shaders',
  input: files('screen.frag', 'screen.vert', 'terrain.frag', 'terrain.vert'),
  output: ['ogre_shaders.c', 'ogre_shaders.h'],
  depfile: 'ogre_shaders.d',
  command: embed_example_shaders,
  build_by_default: true)

cumulus_ogre = executable('cumulus-ogre', 'clouds.cpp', 'main.cpp', 'terrain.cpp',
  cpp_args: '-DOGRE_PLUGINS="@0@"'.format(ogre_dep.get_variable('plugindir')),
  dependencies: [cumulus_dep, ogre_dep, dependency('glfw3', required: false, disabler: true),
                 dependency('gl', required: false, disabler: true)])
