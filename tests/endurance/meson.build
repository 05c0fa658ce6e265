test_endurance = executable('test-endurance',
  'cloud_moves.c', 'cycles.c', 'diary.c', 'driver.c', 'extremes.c', 'failures.c', 'fields.c',
  'frame_moves.c', 'ledger.c', 'light_moves.c', 'loop_guard.c', 'player.c', 'random_calls.c',
  'setting.c', 'soak.c', 'suite.c', 'threads.c', 'tour.c',
  dependencies: [test_support_dep, dependency('threads')])

foreach group : ['random', 'failures', 'soak', 'handles', 'threads', 'cycles']
  test(group, test_endurance, env: {'CK_RUN_CASE': group}, suite: 'long', timeout: 1800)
endforeach
test('loop-guard', test_endurance, env: {'CK_RUN_CASE': 'guard'})
