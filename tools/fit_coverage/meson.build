executable('fit-coverage',
  'fit.c', '../../tests/weather/survey.c', '../../src/weather/coverage_fit.c',
  '../../src/weather/coverage_fits.c',
  include_directories: ['../../src', '../../tests'],
  dependencies: test_support_dep)
