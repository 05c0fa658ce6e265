wgl_sources = files('clouds.c', 'loader.c', 'main.c')
wgl_deps = [cc.find_library('opengl32'), cc.find_library('gdi32')]

executable('cumulus-wgl', wgl_sources, dependencies: [cumulus_dep, wgl_deps])
if get_option('default_library') == 'both'
  executable('cumulus-wgl-static', wgl_sources,
    include_directories: public_include,
    link_with: libcumulus_static,
    dependencies: wgl_deps)
endif
