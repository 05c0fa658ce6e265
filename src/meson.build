# Our own GL loader, with one function table for each context. Its two functions are renamed, so
# that they cannot clash with a host's glad even in a static link.
glad = custom_target('glad',
  output: ['glad.c', 'glad.h'],
  command: [
    find_program('../scripts/generate_loader.py'), find_program('glad'), '@OUTPUT0@', '@OUTPUT1@',
  ])

cglm_headers = dependency('cglm', include_type: 'system').partial_dependency(
  compile_args: true, includes: true)

version_script = meson.project_source_root() / 'pkgconfig/cumulus.map'

libcumulus = library('cumulus',
  files(
    'core/check.c',
    'core/context.c',
    'core/growable.c',
    'core/hooks.c',
    'core/matrix.c',
    'core/result.c',
    'core/space.c',
    'core/version.c',
    'field/atlas.c',
    'field/distance.c',
    'field/field.c',
    'field/floor.c',
    'field/grid.c',
    'field/noise.c',
    'field/puff_bins.c',
    'field/puffs.c',
    'field/shape.c',
    'field/slot.c',
    'field/table.c',
    'field/volume.c',
    'field/volume_api.c',
    'gl/buffer.c',
    'gl/debug_group.c',
    'gl/device.c',
    'gl/draw.c',
    'gl/program.c',
    'gl/state.c',
    'gl/subroutines.c',
    'gl/target.c',
    'gl/texture.c',
    'gl/timestamps.c',
    'light/cache.c',
    'light/light.c',
    'render/camera.c',
    'render/describe.c',
    'render/meter.c',
    'render/pass.c',
    'render/quality.c',
    'render/render.c',
    'render/renderer.c',
    'render/surfaces.c',
    'weather/builder.c',
    'weather/change.c',
    'weather/kinds.c',
    'weather/layer.c',
    'weather/map.c',
    'weather/update.c',
    'weather/weather_api.c',
    'sky/almanac.c',
    'sky/ephemeris.c',
    'sky/moon.c',
  ),
  glad,
  embedded_shaders,
  # Hooks promise only malloc's alignment, so cglm's types must not ask for more.
  c_args: ['-DCGLM_ALL_UNALIGNED'],
  include_directories: [public_include, shader_include],
  dependencies: [cglm_headers, math_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: cc.get_supported_link_arguments('-Wl,--version-script=' + version_script),
  link_depends: version_script,
  version: meson.project_version(),
  soversion: soversion,
  install: true)

cumulus_dep = declare_dependency(link_with: libcumulus, include_directories: public_include)
meson.override_dependency('cumulus', cumulus_dep)
