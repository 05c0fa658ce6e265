// The host's description of the air: its defaults, its checks, and what the kernels make of it.
#ifndef CML_SKY_AIR_H
#define CML_SKY_AIR_H

#include "core/growable.h"

#include <cglm/types.h>
#include <cumulus/atmosphere.h>

#include "sky/sky_record.h"

#define CML_EARTH_RADIUS_M 6.36e6F
// Under this altitude the planet sinks with the eye, so that there is a sky below sea level.
#define CML_LOWEST_EYE_M 1.0

cumulus_result cml_air_read(cml_hooks *hooks, const cumulus_atmosphere_desc *theirs, bool required,
                            cumulus_atmosphere_desc *desc);
cumulus_result cml_air_write(cml_hooks *hooks, const cumulus_atmosphere_desc *desc,
                             cumulus_atmosphere_desc *theirs);

struct air_record cml_air_of(const cumulus_atmosphere_desc *desc);
// Tells descs whose tables differ apart, in the same way in every release. Never 0.
uint64_t cml_air_key(const cumulus_atmosphere_desc *desc);

// The extinction at altitude 0 that haze must add for that visibility; 0 if the air has enough.
float cml_air_haze_for(const struct air_record *air, double visibility_m);

#endif
