executable('cumulus-record-light', 'main.c', 'recorder.c',
  dependencies: example_program_dep)
