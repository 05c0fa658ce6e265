project('cumulus', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: [
    'c_std=c11', 'cpp_std=c++17', 'warning_level=3', 'buildtype=debugoptimized',
    'default_library=both',
  ])

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wformat=2'),
  language: 'c')

soversion = '1'
math_dep = cc.find_library('m', required: false)
public_include = include_directories('include')

subdir('include/cumulus')
subdir('shaders')
subdir('src')
if get_option('io')
  subdir('src/io')
endif
subdir('pkgconfig')
subdir('cmake')
if get_option('examples') and host_machine.system() == 'windows'
  subdir('examples/wgl')
elif get_option('examples') and get_option('io')
  subdir('examples')
  if get_option('tests')
    subdir('tests')
  endif
endif
