test_endurance = executable('test-endurance',
  'call_log.c', 'cloud_actions.c', 'cycles.c', 'driver.c', 'extremes.c', 'failures.c', 'fields.c',
  'frame_actions.c', 'fuzzer.c', 'leak_tracker.c', 'light_actions.c', 'loop_guard.c',
  'random_calls.c', 'setting.c', 'soak.c', 'suite.c', 'threads.c', 'tour.c',
  dependencies: [test_support_dep, dependency('threads')])

# `threads` comes after `failures`, which compiles the kernels of their tour.
foreach group, priority : {'random': longest, 'failures': longest, 'soak': long, 'handles': 0,
                           'threads': 0, 'cycles': 0}
  test(group, test_endurance, env: {'CK_RUN_CASE': group}, priority: priority, timeout: 1800)
endforeach
test('loop-guard', test_endurance, env: {'CK_RUN_CASE': 'guard'})
