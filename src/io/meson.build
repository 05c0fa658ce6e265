# NanoVDB is a C++ header with no pkg-config file.
add_languages('cpp', native: false)
cpp = meson.get_compiler('cpp')
cpp.has_header('nanovdb/NanoVDB.h', required: true)
inih_dep = dependency('inih')
stb_headers_dep = dependency('stb', include_type: 'system').partial_dependency(
  compile_args: true, includes: true)
assimp_dep = dependency('assimp', include_type: 'system', required: get_option('assimp'))

# OpenVDB has no pkg-config file either, and Debian's package leaves out the Boost headers that its
# own include. NanoVDB's compressed files need its two codecs as well.
openvdb_option = get_option('openvdb')
openvdb_deps = [
  cpp.find_library('openvdb', required: openvdb_option,
    has_headers: ['openvdb/version.h', 'boost/numeric/conversion/conversion_traits.hpp']),
  dependency('Imath', include_type: 'system', required: openvdb_option),
  dependency('blosc', required: openvdb_option),
  dependency('zlib', required: openvdb_option),
]
has_openvdb = true
foreach part : openvdb_deps
  has_openvdb = has_openvdb and part.found()
endforeach

io_version_script = meson.project_source_root() / 'pkgconfig' / 'cumulus-io.map'

libcumulus_io = library('cumulus-io',
  assimp_dep.found() ? ['mesh/assimp_reader.cpp', 'mesh/obj_text.c'] : 'mesh/no_assimp_reader.c',
  has_openvdb ? ['volume/codec.c', 'volume/openvdb_reader.cpp', 'volume/openvdb_tree.cpp']
              : ['volume/no_codec.c', 'volume/no_openvdb_reader.c'],
  host_machine.system() == 'windows' ? 'system_windows.c' : 'system_posix.c',
  'scene/axes.c',
  'scene/calendar.c',
  'volume/dense_grid.c',
  'error.c',
  'file.c',
  'volume/grid_file.c',
  'volume/grid_format.c',
  'scene/host_space.c',
  'image/image_check.c',
  'image/image_reader.c',
  'scene/ini_editor.c',
  'scene/ini_file.c',
  'image/map_file.c',
  'mesh/mesh_file.c',
  'volume/nanovdb_reader.cpp',
  'volume/numbered_files.c',
  'scene/numbers.c',
  'path.c',
  'scene/placement.c',
  'scene/placement_search.c',
  'volume/raw_reader.c',
  'scene/scene.c',
  'scene/billboards.c',
  'scene/change.c',
  'scene/cloud.c',
  'scene/document.c',
  'scene/edits.c',
  'scene/assets.c',
  'scene/light.c',
  'scene/outputs.c',
  'scene/placement_keys.c',
  'scene/refusal.c',
  'scene/rules.c',
  'scene/save.c',
  'scene/schema.c',
  'scene/section.c',
  'scene/sky.c',
  'scene/writer.c',
  'scene/objects.c',
  'scene/value.c',
  'scene/view.c',
  'scene/weather.c',
  'sized.c',
  'volume/slice_reader.c',
  'volume/sparse_grid.cpp',
  'string_builder.c',
  include_directories: '..',
  c_args: '-DCUMULUS_BUILDING_DLL',
  dependencies: [assimp_dep, cumulus_dep, inih_dep, math_dep, stb_headers_dep,
                 has_openvdb ? openvdb_deps : []],
  gnu_symbol_visibility: 'inlineshidden',
  link_args: cc.get_supported_link_arguments('-Wl,--version-script=' + io_version_script),
  link_depends: io_version_script,
  version: meson.project_version(),
  soversion: soversion,
  install: true)

cumulus_io_dep = declare_dependency(link_with: libcumulus_io, dependencies: cumulus_dep)
meson.override_dependency('cumulus-io', cumulus_io_dep)
