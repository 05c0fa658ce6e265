public_headers = files(
  'almanac.h', 'atmosphere.h', 'base.h', 'billboard.h', 'context.h', 'cumulus.h', 'disturber.h',
  'light.h', 'mesh.h', 'pass.h', 'ripple.h', 'volume.h', 'weather.h')
if get_option('io')
  public_headers += files('io.h')
endif
install_headers(public_headers, subdir: 'cumulus')
