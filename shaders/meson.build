shader_include = include_directories('.')

# The build fails on any shader that glslang refuses or warns of.
embedded_shaders = custom_target('embedded_shaders',
  input: files(
    'field/detail_noise.comp',
    'field/distance_seed.comp',
    'field/distance_spread.comp',
    'field/noise_mip.comp',
    'field/shape_noise.comp',
    'field/shape_profile.comp',
    'field/shape_traits.comp',
    'light/sun_depth.comp',
    'light/surround.comp',
    'light/sweep.comp',
    'render/composite.frag',
    'render/composite.vert',
    'render/composite_tone_mapped.frag',
    'render/general_march.comp',
    'render/march.comp',
    'render/resolve.comp',
    'weather/cascade.comp',
  ),
  output: ['embedded_shaders.c', 'embedded_shaders.h'],
  depfile: 'embedded_shaders.d',
  command: [
    find_program('../scripts/embed_shaders.py'),
    '--root', meson.current_source_dir(),
    '--glslang', find_program('glslangValidator'),
    '--source', '@OUTPUT0@', '--header', '@OUTPUT1@', '--depfile', '@DEPFILE@', '@INPUT@',
  ])
