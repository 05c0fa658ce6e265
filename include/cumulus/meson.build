public_headers = files(
  'almanac.h', 'atmosphere.h', 'base.h', 'billboard.h', 'context.h', 'cumulus.h', 'disturber.h',
  'globe.h', 'light.h', 'loading.h', 'mesh.h', 'outputs.h', 'pass.h', 'query.h', 'ripple.h',
  'storm.h', 'terrain.h', 'volume.h', 'weather.h')
if get_option('io')
  public_headers += files('io.h')
endif
host_glsl = files('cumulus.glsl')
install_headers(public_headers, host_glsl, subdir: 'cumulus')
