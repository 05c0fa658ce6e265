# What any headless host needs. It does not link libcumulus, and the tests use it too.
epoxy_dep = dependency('epoxy')

example_common = static_library('example-common', 'camera.c', 'headless.c', 'target.c',
  include_directories: public_include,
  dependencies: [epoxy_dep, math_dep])

example_common_dep = declare_dependency(
  link_with: example_common,
  include_directories: [public_include, include_directories('.')],
  dependencies: [epoxy_dep, math_dep])
