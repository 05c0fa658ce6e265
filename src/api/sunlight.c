// The public call for the sunlight at a point.
#include "sky/sunlight.h"
#include "core/growable.h"
#include "render/context.h"
#include "weather/shade.h"

#include <string.h>

static const cumulus_sunlight DARKNESS = {
    .to_sun = {0, 1, 0}, .to_moon = {0, -1, 0}, .to_key = {0, 1, 0}};
static const cml_growable SUNLIGHT = CML_GROWABLE(cumulus_sunlight, DARKNESS, key_irradiance);

void cumulus_sunlight_init(cumulus_sunlight *sunlight, size_t size) {
    cml_growable_init(&SUNLIGHT, sunlight, size);
}

static cumulus_sunlight without_air(const cumulus_light *sun, const cml_space *space) {
    cumulus_sunlight found = {0};
    cml_space_store_direction(space, cml_vector_of(DARKNESS.to_sun), found.to_sun);
    cml_space_store_direction(space, cml_vector_of(DARKNESS.to_moon), found.to_moon);
    if (sun) {
        cml_vector_store(cml_vector_unit(cml_vector_of(sun->desc.to_light)), found.to_sun);
        memcpy(found.sun_irradiance, sun->desc.irradiance, sizeof found.sun_irradiance);
    }
    memcpy(found.to_key, found.to_sun, sizeof found.to_key);
    memcpy(found.key_irradiance, found.sun_irradiance, sizeof found.key_irradiance);
    return found;
}

cumulus_result cumulus_context_get_sunlight(const cumulus_context *context,
                                            const double position[3], cumulus_sunlight *sunlight) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_site site;
    CML_TRY(cml_context_read_position(context, position, &site));
    const cml_space space = cml_site_space(&site, &context->space);
    const cumulus_atmosphere *air = context->sky.atmosphere;
    const cumulus_sunlight found =
        air ? cml_sunlight_through_air(air, &space, site.altitude_m,
                                       cml_weather_haze_per_m(context->weather))
            : without_air(cml_lights_brightest(&context->lights), &space);
    return cml_growable_write(cml_hooks_in(context), &SUNLIGHT, &found, sunlight);
}
