# The programs keep the atmosphere's tables there, and drivers their shaders.
test_cache_folder = meson.current_build_dir() / 'cache'
if not meson.is_subproject()
  # The Windows tests run only when asked for, with --suite windows.
  add_test_setup('own_cache', env: {'XDG_CACHE_HOME': test_cache_folder}, is_default: true,
    exclude_suites: 'windows')
endif

subdir('support')

subdir('core')
subdir('schedule')
subdir('gl')
subdir('field')
subdir('edit')
subdir('light')
subdir('render')
subdir('almanac')
subdir('sky')
subdir('weather')
subdir('billboard')
subdir('output')
subdir('endurance')
subdir('docs')
subdir('io')
subdir('fuzz')
subdir('programs')
subdir('gallery')
subdir('install')
subdir('abi')
