// cumulus_atmosphere_desc: its defaults, its checks, and its conversion to the kernels' record.
#ifndef CML_SKY_AIR_H
#define CML_SKY_AIR_H

#include "core/growable.h"

#include <cglm/types.h>
#include <cumulus/atmosphere.h>

#include "sky/sky_record.h"

#define CML_EARTH_RADIUS_M 6.36e6F
// The sky is computed for at least this altitude, so that an eye below sea level still has one.
#define CML_LOWEST_EYE_M 1.0

cumulus_result cml_air_read(cml_hooks *hooks, const cumulus_atmosphere_desc *theirs, bool required,
                            cumulus_atmosphere_desc *desc);
cumulus_result cml_air_write(cml_hooks *hooks, const cumulus_atmosphere_desc *desc,
                             cumulus_atmosphere_desc *theirs);

struct air_record cml_air_of(const cumulus_atmosphere_desc *desc);
// A hash of the fields that the tables depend on. It is the same in every release, and never 0.
uint64_t cml_air_key(const cumulus_atmosphere_desc *desc);

// Whether the host has asked for one, which then replaces the weather's haze.
bool cml_air_has_visibility(const cumulus_atmosphere_desc *desc);
// The extinction that haze adds at altitude 0: what gives the desc's visibility or, if it asks for
// none, its share of the weather's.
float cml_air_haze_for(const struct air_record *air, const cumulus_atmosphere_desc *desc,
                       float weather_haze_per_m);

#endif
