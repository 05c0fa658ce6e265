project('cumulus', 'c',
  version: '1.1.0',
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

# A release tarball brings what glad and glslang would generate, which serves until an input changes.
fs = import('fs')
pregenerate = find_program('scripts/pregenerate.py')
meson.add_dist_script(pregenerate, 'make')
is_pregenerated = fs.is_file('generated/inputs.txt')
if is_pregenerated
  foreach word : fs.read('generated/inputs.txt').split()
    if fs.is_file(word)
      fs.read(word) # so that an edit configures the build again
    endif
  endforeach
  changed_inputs = run_command(pregenerate, 'changed', check: true).stdout()
  if changed_inputs != ''
    message('glad and glslang are needed, since these differ from the release:', changed_inputs)
    is_pregenerated = false
  endif
endif
copy_pregenerated = [pregenerate, 'copy', '@OUTPUT@']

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
    subdir('tools/fit_light')
    subdir('tools/fit_coverage')
  endif
endif
