test_endurance = executable('test-endurance',
  'call_log.c', 'cloud_actions.c', 'cycles.c', 'driver.c', 'extremes.c', 'failures.c', 'fields.c',
  'frame_actions.c', 'fuzzer.c', 'leak_tracker.c', 'light_actions.c', 'loop_guard.c',
  'random_calls.c', 'setting.c', 'soak.c', 'suite.c', 'threads.c', 'tour.c',
  dependencies: [test_support_dep, dependency('threads')])

foreach group : ['random', 'failures', 'soak', 'handles', 'threads', 'cycles']
  test(group, test_endurance, env: {'CK_RUN_CASE': group}, suite: 'long', timeout: 1800)
endforeach
test('loop-guard', test_endurance, env: {'CK_RUN_CASE': 'guard'})
