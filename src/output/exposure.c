// The meter is an incident one: it reads the mean irradiance on a small sphere, so a low sun counts
// as it does on the side of a cloud. Light is measured by its Rec. 709 luminance.
#include "output/exposure.h"

#include "core/scalar.h"
#include "sky/moon.h"

#include <cglm/common.h>

// The reading of a clear noon, for a sun of irradiance 1. With the default sun of 5, that gets an
// exposure of 1.
static const double NOON_READING = 0.28;
static const double EXPOSED_NOON = 5.0 * NOON_READING;
// For each stop of light that is lost to the dusk, the exposure makes up this much. The rest shows
// as darkness. This and the next were set by eye.
static const double DUSK_ADAPTATION = 0.75;
// The same for the shade of cloud or fog, with the sun down and with it above HIGH_SUN, a sine. A
// high sun makes the deck itself so bright that more would turn it white.
static const double SHADE_ADAPTATION[2] = {0.5, 0.2};
static const double HIGH_SUN = 0.7;
// A shade counts as no deeper than this share of daylight.
static const double DEEPEST_SHADE = 0.01;

// The meter's reading is a mean over the eye and the levels of low and high cloud, which keep the
// sun after the ground has lost it. Those altitudes are in scale heights of the air.
static const double CLOUD_LEVELS[2] = {0.25, 1.0};
// The beam fades in over this many radians above the horizon, so that the exposure has no step.
static const double BEAM_FADE = 0.035;

// The moon's gain comes in with the dusk, which would turn the exposure back down. So up to this
// much of it is metered all day, where it is lost in the sun's light.
static const double STEADY_MOON_GAIN = 100.0;
// Stars are metered as this share of the sun for each unit of their gain, up to the second figure.
// That is far more than they give, and keeps a moonless night from being exposed until they glare.
static const double STAR_READING = 1.2e-7;
static const double MOST_STAR_GAIN = 1000.0;

static double luminance(cml_vector colour) {
    return cml_vector_dot(colour, (cml_vector){{0.2126, 0.7152, 0.0722}});
}

static double horizon_dip(const struct air_record *air, double altitude_m) {
    return -asin(cml_horizon_sine(air, altitude_m));
}

// In clear air, for a white light of irradiance 1. A level that is under the eye is metered on the
// horizon toward the light, so from orbit the day lasts while any of the planet in sight has it.
static double clear_reading(cml_coarse_tables *tables, double eye_m, double sine) {
    const struct air_record *air = &tables->air;
    const double levels_m[3] = {eye_m, CLOUD_LEVELS[0] * air->rayleigh_height_m,
                                CLOUD_LEVELS[1] * air->rayleigh_height_m};
    double sum = 0.0;
    for (int i = 0; i < 3; i++) {
        const double level_m = fmin(levels_m[i], air->height_m);
        const double dip = horizon_dip(air, level_m);
        const double onward = fmax(horizon_dip(air, eye_m) - dip, 0.0);
        const double elevation = fmin(asin(cml_clamp(sine, -1.0, 1.0)) + onward, GLM_PI_2);
        double aerosol_m = 0.0;
        sum += 0.25 * cml_smoothstep(0.0, BEAM_FADE, elevation + dip) *
                   luminance(cml_coarse_beam(tables, level_m, sin(elevation), &aerosol_m)) +
               GLM_PI * luminance(cml_coarse_skylight(tables, level_m, sin(elevation)).mean);
    }
    return sum / 3.0;
}

static double heavens_reading(const cumulus_heavens *heavens, cml_coarse_tables *tables,
                              const cml_space *level, double eye_m) {
    struct daylight_record daylight;
    struct display_record display;
    cml_heavens_describe(heavens, level, 1.0, 0.0, &daylight, &display);
    const cml_vector to_sun = cml_vector_of(daylight.to_body[BODY_SUN]);
    const cml_vector to_moon = cml_vector_of(daylight.to_body[BODY_MOON]);
    const double sun = luminance(cml_vector_of(heavens->sun_irradiance));
    const double steady_moon = sun * cml_moon_irradiance(cml_moon_phase_angle(to_moon, to_sun)) *
                               fmin(heavens->moon_gain, STEADY_MOON_GAIN) *
                               luminance(cml_vector_of(heavens->moonlight_tint));
    const double moon = fmax(luminance(cml_vector_of(daylight.irradiance[BODY_MOON])), steady_moon);
    return sun * clear_reading(tables, eye_m, to_sun.at[1]) +
           moon * clear_reading(tables, eye_m, to_moon.at[1]) +
           sun * STAR_READING * cml_clamp(heavens->star_gain, 1.0, MOST_STAR_GAIN) +
           GLM_PI * luminance(cml_vector_of(daylight.night_glow));
}

// The share of daylight that diffuses down through the haze, by two streams. The weather's own haze
// is too thin to count.
static double haze_share(const struct air_record *air, const cumulus_atmosphere_desc *desc,
                         double altitude_m) {
    const double depth = cml_air_haze_for(air, desc, 0.0F) * air->mie_height_m;
    const double resistance = 0.75 * (1.0 - air->mie_anisotropy) * depth;
    return 1.0 - exp(-altitude_m / air->mie_height_m) * resistance / (1.0 + resistance);
}

static double directional_reading(const cml_lights *lights) {
    double sum = 0.0;
    for (int i = 0; i < lights->count; i++) {
        const cumulus_light_desc *desc = &lights->all[i]->desc;
        if (desc->type == CUMULUS_LIGHT_DIRECTIONAL) {
            sum += 0.25 * luminance(cml_vector_of(desc->irradiance));
        }
    }
    return sum;
}

// For the air that frames are drawn with, or that the first will be.
static cml_coarse_tables *coarse_tables_of(cumulus_atmosphere *atmosphere) {
    const cml_tables *tables = &atmosphere->tables;
    const bool is_built = tables->in_use.key != 0;
    cml_coarse_tables_use(&atmosphere->coarse_tables,
                          is_built ? &tables->in_use.air : &tables->wanted,
                          is_built ? tables->in_use.key : tables->wanted_key);
    return &atmosphere->coarse_tables;
}

float cml_suggest_exposure(cumulus_atmosphere *atmosphere, const cml_lights *lights,
                           const cml_space *level, double altitude_m, double weather_share) {
    double reading = directional_reading(lights);
    double noon = reading;
    double share = weather_share;
    double sun_height = 1.0;
    if (atmosphere) {
        cml_coarse_tables *tables = coarse_tables_of(atmosphere);
        const double eye_m = fmax(altitude_m, 0.0);
        reading += heavens_reading(&atmosphere->heavens, tables, level, eye_m);
        noon += NOON_READING * luminance(cml_vector_of(atmosphere->heavens.sun_irradiance));
        share *= haze_share(&tables->air, &atmosphere->desc, eye_m);
        const cml_vector to_sun = cml_space_direction(level, atmosphere->heavens.to_sun);
        sun_height = cml_smoothstep(0.0, HIGH_SUN, to_sun.at[1]);
    } else {
        reading += GLM_PI_2 * (luminance(cml_vector_of(lights->ambient.sky)) +
                               luminance(cml_vector_of(lights->ambient.ground)));
        noon = reading;
    }
    if (reading <= 0.0) {
        return 1.0F;
    }
    const double shade_adaptation =
        SHADE_ADAPTATION[0] + sun_height * (SHADE_ADAPTATION[1] - SHADE_ADAPTATION[0]);
    const double exposure = EXPOSED_NOON / noon * pow(noon / reading, DUSK_ADAPTATION) *
                            pow(fmax(share, DEEPEST_SHADE), -shade_adaptation);
    // The nearest float to 1e12 is below it, so a frame takes it.
    return (float)fmin(exposure, 1e12);
}
