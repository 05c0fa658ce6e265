#include "sky/sunlight.h"

#include "core/scalar.h"
#include "sky/air_path.h"

#include <math.h>

// A sun on the horizon comes out within 0.01% of a finer sum.
enum { STEPS = 128 };

typedef struct viewpoint {
    struct air_record air;
    double haze_per_m;
    double altitude_m; // not negative
    double horizon_dip;
} viewpoint;

// The transmittance to the sun or the moon, past the horizon. `to_body[3]` is the angular radius.
static cml_vector transmittance_to(const viewpoint *here, const float to_body[4]) {
    const struct air_record *air = &here->air;
    const cml_vector direction = cml_vector_unit(cml_vector_of(to_body));
    const double above = asin(direction.at[1]) + here->horizon_dip;
    const double risen = cml_smoothstep(-to_body[3], to_body[3], above);
    cml_vector passed = {{0}};
    if (risen > 0.0) {
        const cml_vector columns = cml_air_columns(air, here->altitude_m, direction, STEPS);
        for (int i = 0; i < 3; i++) {
            passed.at[i] = risen * exp(-cml_air_depth(air, here->haze_per_m, columns, i));
        }
    }
    return passed;
}

cumulus_sunlight cml_sunlight_through_air(const cumulus_atmosphere *atmosphere,
                                          const cml_space *space, double altitude_m,
                                          float weather_haze_per_m) {
    viewpoint here = {.air = cml_air_of(&atmosphere->desc), .altitude_m = fmax(altitude_m, 0.0)};
    here.horizon_dip = -asin(cml_horizon_sine(&here.air, here.altitude_m));
    here.haze_per_m = cml_air_haze_for(&here.air, &atmosphere->desc, weather_haze_per_m);
    struct daylight_record daylight;
    struct display_record display;
    const cml_key_light key = cml_heavens_describe(&atmosphere->heavens, space, 1.0,
                                                   here.horizon_dip, &daylight, &display);
    const cml_vector passed[BODY_COUNT] = {transmittance_to(&here, daylight.to_body[BODY_SUN]),
                                           transmittance_to(&here, daylight.to_body[BODY_MOON])};
    cumulus_sunlight found = {0};
    cml_space_store_direction(space, cml_vector_of(daylight.to_body[BODY_SUN]), found.to_sun);
    cml_space_store_direction(space, cml_vector_of(daylight.to_body[BODY_MOON]), found.to_moon);
    cml_space_store_direction(space, cml_vector_of(key.to_light), found.to_key);
    for (int i = 0; i < 3; i++) {
        found.sun_irradiance[i] = daylight.irradiance[BODY_SUN][i] * (float)passed[BODY_SUN].at[i];
        found.moon_irradiance[i] =
            daylight.irradiance[BODY_MOON][i] * (float)passed[BODY_MOON].at[i];
        found.key_irradiance[i] = key.irradiance[i] * (float)passed[key.body].at[i];
    }
    return found;
}
