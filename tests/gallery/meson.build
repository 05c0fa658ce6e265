gallery_environment = {'CUMULUS_SHOT': cumulus_shot.full_path()}

test('gallery', python,
  args: ['-B', files('test_gallery.py')],
  env: gallery_environment,
  depends: cumulus_shot,
  priority: long,
  timeout: 1800)

run_target('thumbnails',
  command: [python, '-B', files('renew.py')],
  env: gallery_environment,
  depends: cumulus_shot)
