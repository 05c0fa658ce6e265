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

core_sources = [
    'api/almanac.c',
    'api/atmosphere.c',
    'api/billboard.c',
    'api/context.c',
    'api/disturber.c',
    'api/globe.c',
    'api/light.c',
    'api/light_settings.c',
    'api/outputs.c',
    'api/pass.c',
    'api/query.c',
    'api/render.c',
    'api/result.c',
    'api/ripple.c',
    'api/sunlight.c',
    'api/version.c',
    'api/volume.c',
    'api/weather.c',
    'api/weather_map.c',
    'api/weather_state.c',
    'billboard/bake.c',
    'billboard/cull.c',
    'billboard/quads.c',
    'billboard/scatter.c',
    'billboard/sets.c',
    'billboard/sheet.c',
    'billboard/strips.c',
    'billboard/upload.c',
    'billboard/views.c',
    'core/camera.c',
    'core/check.c',
    'core/geodesy.c',
    'core/growable.c',
    'core/hooks.c',
    'core/matrix.c',
    'core/site.c',
    'core/space.c',
    'edit/disturber.c',
    'edit/edits.c',
    'edit/hull.c',
    'edit/patch.c',
    'edit/plan.c',
    'edit/tiles.c',
    'edit/track.c',
    'field/arrangement.c',
    'field/atlas.c',
    'field/automaton.c',
    'field/automaton_envelope.c',
    'field/billows.c',
    'field/coverage_map.c',
    'field/distance.c',
    'field/field.c',
    'field/grid.c',
    'field/guillotine.c',
    'field/mesh.c',
    'field/mesh_box.c',
    'field/mesh_input.c',
    'field/mesh_scratch.c',
    'field/noise.c',
    'field/occupancy.c',
    'field/packing.c',
    'field/page_table.c',
    'field/planner.c',
    'field/puff_bins.c',
    'field/puffs.c',
    'field/room.c',
    'field/shape.c',
    'field/slot.c',
    'field/sources.c',
    'field/sparsity.c',
    'field/store.c',
    'field/table.c',
    'field/volume.c',
    'gl/blend.c',
    'gl/barriers.c',
    'gl/buffer.c',
    'gl/copy.c',
    'gl/debug_group.c',
    'gl/device.c',
    'gl/draw.c',
    'gl/kernel.c',
    'gl/program.c',
    'gl/raster.c',
    'gl/readback.c',
    'gl/state.c',
    'gl/subroutines.c',
    'gl/switches.c',
    'gl/target.c',
    'gl/target_copy.c',
    'gl/target_image.c',
    'gl/texture.c',
    'gl/timestamps.c',
    'gl/unpack.c',
    'light/cache.c',
    'light/deferred.c',
    'light/home.c',
    'light/invalidation.c',
    'light/lamps.c',
    'light/light.c',
    'light/plan.c',
    'light/regions.c',
    'light/solver.c',
    'light/storage.c',
    'output/ambient_estimate.c',
    'output/environment.c',
    'output/outputs.c',
    'output/shadow.c',
    'output/veil.c',
    'trace/fingerprint.c',
    'trace/tracer.c',
    'render/describe.c',
    'render/governor.c',
    'render/history.c',
    'render/maps.c',
    'render/meter.c',
    'render/pass.c',
    'render/quality.c',
    'render/question.c',
    'render/renderer.c',
    'render/samples.c',
    'render/stages.c',
    'render/surfaces.c',
    'render/view.c',
    'schedule/frames.c',
    'schedule/scheduler.c',
    'sky/air.c',
    'sky/air_path.c',
    'sky/almanac.c',
    'sky/coarse_tables.c',
    'sky/composite.c',
    'sky/ephemeris.c',
    'sky/heavens.c',
    'sky/moon.c',
    'sky/overcast.c',
    'sky/shafts.c',
    'sky/sky.c',
    'sky/sunlight.c',
    'sky/table_bytes.c',
    'sky/tables.c',
    'sky/view_tables.c',
    'weather/builder.c',
    'weather/cache.c',
    'weather/change.c',
    'weather/chart.c',
    'weather/clipmap.c',
    'weather/conditions.c',
    'weather/describe.c',
    'weather/focus.c',
    'weather/insets.c',
    'weather/kinds.c',
    'weather/layer.c',
    'weather/map.c',
    'weather/placement.c',
    'weather/roster.c',
    'weather/shade.c',
    'weather/shell.c',
    'weather/stage.c',
    'weather/staleness.c',
    'weather/state_bytes.c',
    'weather/synoptic.c',
    'weather/timeline.c',
    'weather/update.c',
    'weather/wind.c',
]

# The static library must not mark our public functions for export, or the host's own binary would
# export them. So the files that define those are compiled for each library, and the rest once.
public_sources = []
inner_sources = []
foreach source : core_sources
  if (source.startswith('api/') or
      source in ['field/mesh_input.c', 'sky/air.c', 'sky/heavens.c'])
    public_sources += source
  else
    inner_sources += source
  endif
endforeach

# Hooks promise only malloc's alignment, so cglm's types must not ask for more.
core_arguments = ['-DCGLM_ALL_UNALIGNED']
core_settings = {
  'include_directories': [public_include, shader_include],
  'dependencies': [cglm_headers, dependency('qhull_r', include_type: 'system'), math_dep],
  'gnu_symbol_visibility': 'hidden',
}

core_inner = static_library('cumulus-inner', inner_sources, glad, embedded_shaders,
  c_args: core_arguments + '-DCUMULUS_BUILDING_STATIC',
  kwargs: core_settings,
  build_by_default: false)
core_parts = {
  'sources': [public_sources, glad[1], embedded_shaders[1]],
  'objects': core_inner.extract_all_objects(recursive: false),
  'install': true,
}

if get_option('default_library') != 'shared'
  libcumulus_static = static_library('cumulus',
    c_args: core_arguments + '-DCUMULUS_BUILDING_STATIC',
    kwargs: core_settings + core_parts)
  libcumulus = libcumulus_static
endif
if get_option('default_library') != 'static'
  libcumulus = shared_library('cumulus',
    c_args: core_arguments + '-DCUMULUS_BUILDING_DLL',
    link_args: cc.get_supported_link_arguments('-Wl,--version-script=' + version_script),
    link_depends: version_script,
    version: meson.project_version(),
    soversion: soversion,
    kwargs: core_settings + core_parts)
endif

cumulus_dep = declare_dependency(link_with: libcumulus, include_directories: public_include)
meson.override_dependency('cumulus', cumulus_dep)
