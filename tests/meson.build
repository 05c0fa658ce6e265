# The programs keep the atmosphere's tables there. scripts/run-tests puts Mesa's cache elsewhere.
test_cache_folder = meson.current_build_dir() / 'cache'
if not meson.is_subproject()
  # The Windows tests run only when asked for, with --suite windows.
  add_test_setup('own_cache', env: {'XDG_CACHE_HOME': test_cache_folder}, is_default: true,
    exclude_suites: 'windows')
endif

# Priorities. The longest tests start first, so that none is left running alone at the end.
longest = 2
long = 1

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
subdir('storm')
subdir('billboard')
subdir('output')
subdir('trace')
subdir('endurance')
subdir('docs')
subdir('io')
subdir('fuzz')
subdir('programs')
subdir('gallery')
subdir('install')
subdir('abi')
