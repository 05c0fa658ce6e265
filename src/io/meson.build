add_languages('cpp', native: false)
cpp = meson.get_compiler('cpp')
stb_headers_dep = dependency('stb', include_type: 'system').partial_dependency(
  compile_args: true, includes: true)
assimp_dep = dependency('assimp', include_type: 'system', required: get_option('assimp'))

# NanoVDB and OpenVDB have no pkg-config files.
has_nanovdb = cpp.has_header('nanovdb/NanoVDB.h', required: get_option('nanovdb'))
has_openvdb = cpp.has_header('openvdb/version.h', required: get_option('openvdb'))

# Once OpenVDB is there, all that it needs is required, so that .vdb is never silently left out.
openvdb_deps = []
openvdb_packages = []
if has_openvdb
  openvdb_version = '#include <openvdb/version.h>\n'
  if (cpp.compute_int('OPENVDB_LIBRARY_MAJOR_VERSION_NUMBER', prefix: openvdb_version) < 12
      and not cpp.has_header('boost/numeric/conversion/conversion_traits.hpp'))
    error('OpenVDB before 12 needs the Boost headers (libboost-dev); or set -Dopenvdb=disabled')
  endif
  openvdb_packages = ['blosc', 'zlib', 'tbb']
  if cpp.compiles(openvdb_version + '#ifndef OPENVDB_USE_IMATH_HALF\n#error\n#endif')
    openvdb_packages += 'Imath'
  endif
  openvdb_deps += cpp.find_library('openvdb')
  foreach package : openvdb_packages
    openvdb_deps += dependency(package, include_type: 'system',
      not_found_message: 'OpenVDB needs ' + package + '; install it, or set -Dopenvdb=disabled')
  endforeach
endif

io_version_script = meson.project_source_root() / 'pkgconfig' / 'cumulus-io.map'

io_sources = [
  assimp_dep.found() ? ['mesh/assimp_reader.cpp', 'mesh/obj_text.c'] : 'mesh/no_assimp_reader.c',
  has_openvdb ? ['volume/codec.c', 'volume/openvdb_reader.cpp']
              : ['volume/no_codec.c', 'volume/no_openvdb_reader.c'],
  has_nanovdb ? 'volume/nanovdb_reader.cpp' : 'volume/no_nanovdb_reader.c',
  'error.c',
  'file.c',
  'path.c',
  'string_builder.c',
  'system.cpp',
  'image/image_reader.c',
  'image/jpeg_check.c',
  'image/map_file.c',
  'mesh/mesh_file.c',
  'metar/api.c',
  'metar/blend.c',
  'metar/clouds.c',
  'metar/globe.c',
  'metar/groups.c',
  'metar/parse.c',
  'metar/precipitation.c',
  'metar/region.c',
  'metar/region_maps.c',
  'metar/region_storms.c',
  'metar/sky.c',
  'metar/visibility.c',
  'scene/assets.c',
  'scene/billboards.c',
  'scene/calendar.c',
  'scene/change.c',
  'scene/cloud.c',
  'scene/document.c',
  'scene/edits.c',
  'scene/globe.c',
  'scene/host_space.c',
  'scene/ini_editor.c',
  'scene/ini_file.c',
  'scene/layers.c',
  'scene/light.c',
  'scene/metar.c',
  'scene/numbers.c',
  'scene/objects.c',
  'scene/outputs.c',
  'scene/placement.c',
  'scene/placement_search.c',
  'scene/rules.c',
  'scene/save.c',
  'scene/scene.c',
  'scene/schema.c',
  'scene/section.c',
  'scene/sky.c',
  'scene/storms.c',
  'scene/terrain.c',
  'scene/value.c',
  'scene/view.c',
  'scene/weather.c',
  'scene/weather_map.c',
  'scene/writer.c',
  'volume/dense_grid.c',
  'volume/grid_file.c',
  'volume/numbered_files.cpp',
  'volume/raw_reader.c',
  'volume/read_ahead.cpp',
  'volume/sequence.c',
  'volume/slice_reader.c',
  'volume/sparse_grid.cpp',
]

io_settings = {
  'include_directories': include_directories('..'),
  'dependencies': [assimp_dep, cumulus_dep, math_dep, stb_headers_dep, openvdb_deps,
                   dependency('threads')],
  'gnu_symbol_visibility': 'inlineshidden',
}

# As in the core, public functions are compiled for each library. They are all in C, so the C++,
# which is slow to compile, is shared.
io_c_sources = []
io_cpp_sources = []
foreach group : io_sources
  foreach source : [] + group
    if source.endswith('.cpp')
      io_cpp_sources += source
    else
      io_c_sources += source
    endif
  endforeach
endforeach

io_inner = static_library('cumulus-io-inner', io_cpp_sources,
  kwargs: io_settings,
  build_by_default: false)
io_parts = {
  'sources': io_c_sources,
  'objects': io_inner.extract_all_objects(recursive: false),
  'install': true,
}

if get_option('default_library') != 'shared'
  libcumulus_io_static = static_library('cumulus-io',
    c_args: '-DCUMULUS_BUILDING_STATIC',
    kwargs: io_settings + io_parts)
  libcumulus_io = libcumulus_io_static
endif
if get_option('default_library') != 'static'
  libcumulus_io = shared_library('cumulus-io',
    c_args: '-DCUMULUS_BUILDING_DLL',
    link_args: cc.get_supported_link_arguments('-Wl,--version-script=' + io_version_script),
    link_depends: io_version_script,
    link_language: 'cpp',
    version: meson.project_version(),
    soversion: soversion,
    kwargs: io_settings + io_parts)
endif

cumulus_io_dep = declare_dependency(link_with: libcumulus_io, dependencies: cumulus_dep)
meson.override_dependency('cumulus-io', cumulus_io_dep)
