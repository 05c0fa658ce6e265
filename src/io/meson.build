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
  assimp_dep.found() ? ['assimp_reader.cpp', 'obj_text.c'] : 'no_assimp_reader.c',
  has_openvdb ? ['codec.c', 'openvdb_reader.cpp', 'openvdb_tree.cpp']
              : ['no_codec.c', 'no_openvdb_reader.c'],
  host_machine.system() == 'windows' ? 'system_windows.c' : 'system_posix.c',
  'axes.c',
  'calendar.c',
  'dense_grid.c',
  'error.c',
  'file.c',
  'grid_file.c',
  'grid_format.c',
  'host_space.c',
  'image_check.c',
  'image_reader.c',
  'ini_editor.c',
  'ini_file.c',
  'map_file.c',
  'mesh_file.c',
  'nanovdb_reader.cpp',
  'numbered_files.c',
  'numbers.c',
  'path.c',
  'placement.c',
  'placement_search.c',
  'raw_reader.c',
  'scene.c',
  'scene_billboards.c',
  'scene_change.c',
  'scene_cloud.c',
  'scene_document.c',
  'scene_edits.c',
  'scene_files.c',
  'scene_light.c',
  'scene_outputs.c',
  'scene_placement.c',
  'scene_refusal.c',
  'scene_rules.c',
  'scene_save.c',
  'scene_schema.c',
  'scene_section.c',
  'scene_sky.c',
  'scene_text.c',
  'scene_things.c',
  'scene_value.c',
  'scene_view.c',
  'scene_weather.c',
  'sized.c',
  'slice_reader.c',
  'sparse_grid.cpp',
  'string_builder.c',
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
