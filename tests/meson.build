if not is_variable('cumulus_dep')
  subdir_done()
endif

subdir('support')

foreach folder : ['core', 'gl', 'field', 'light', 'render', 'io', 'programs', 'install']
  if import('fs').exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
