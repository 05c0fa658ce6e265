#include "sky/heavens.h"

#include "core/check.h"
#include "core/scalar.h"
#include "sky/moon.h"

#include <math.h>

static const cumulus_heavens DEFAULT_HEAVENS = {
    .to_sun = {0.5F, 0.7F, 0.5F},
    .sun_irradiance = {4.8F, 5.0F, 5.5F},
    .sun_angular_radius = 0.004675F,
    .to_moon = {-0.5F, -0.7F, -0.5F},
    .moon_north = {0.0F, 1.0F, 1.0F},
    .moon_angular_radius = (float)CML_MOON_ANGULAR_RADIUS,
    .world_from_stars = {1, 0, 0, 0, 1, 0, 0, 0, 1},
    .moon_gain = 40.0F,
    .star_gain = 40.0F,
    .glow_gain = 400.0F,
    .moonlight_tint = {0.75F, 1.0F, 1.4F},
};
static const cml_growable HEAVENS = CML_GROWABLE(cumulus_heavens, DEFAULT_HEAVENS, moonlight_tint);

// Sines of the sun's elevation at which the key light changes. At -5 degrees the sun has left the
// highest cloud in sight, and starts to fade. At -6.5 the moon takes over, and by -9 has faded in.
static const double SUN_FADES = -0.087;
static const double KEY_SWITCHES = -0.113;
static const double MOON_FADED_IN = -0.156;
// The horizon's dip from 20 km up, in radians. A higher eye sees further round the planet, so the
// angles above are lowered by its extra dip.
static const double USUAL_DIP = 0.08;
// Above this, 3 degrees, moonlight and stars are lost in daylight and are not worked out.
static const double BROAD_DAY = 0.05;

// Radiance per unit of the sun's irradiance: 22 magnitudes to the square arcsecond, made blue.
static const double AIRGLOW[3] = {0.9e-9, 1.35e-9, 2.2e-9};

void cumulus_heavens_init(cumulus_heavens *heavens, size_t size) {
    cml_growable_init(&HEAVENS, heavens, size);
}

static cumulus_result check_rotation(cml_hooks *hooks, const char *field, const float values[9]) {
    const double tolerance = 1e-3;
    for (size_t pair = 0; pair < 9; pair++) {
        const float *a = &values[pair / 3 * 3];
        const float *b = &values[pair % 3 * 3];
        const double product = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        if (!(fabs(product - (a == b)) <= tolerance)) {
            return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                            "%s is not a rotation: columns %d and %d have a dot product of %g, "
                            "but each must have length 1 and be square to the others",
                            field, (int)(pair / 3), (int)(pair % 3), product);
        }
    }
    return CUMULUS_OK;
}

cumulus_result cml_heavens_read(cml_hooks *hooks, const cumulus_heavens *theirs,
                                cumulus_heavens *heavens) {
    CML_TRY(cml_growable_read(hooks, &HEAVENS, theirs, true, heavens));
#define FIELD(name) hooks, "cumulus_heavens." #name, heavens->name
    CML_TRY(cml_check_direction(FIELD(to_sun)));
    CML_TRY(cml_check_floats(FIELD(sun_irradiance), 3, 0, 1e12));
    CML_TRY(cml_check_range(FIELD(sun_angular_radius), 1e-4F, 0.1F));
    CML_TRY(cml_check_direction(FIELD(to_moon)));
    CML_TRY(cml_check_direction(FIELD(moon_north)));
    CML_TRY(cml_check_range(FIELD(moon_angular_radius), 1e-4F, 0.1F));
    CML_TRY(check_rotation(FIELD(world_from_stars)));
    CML_TRY(cml_check_range(FIELD(moon_gain), 0, 1e6));
    CML_TRY(cml_check_range(FIELD(star_gain), 0, 1e6));
    CML_TRY(cml_check_range(FIELD(glow_gain), 0, 1e6));
    return cml_check_floats(FIELD(moonlight_tint), 3, 0, 100);
#undef FIELD
}

cumulus_result cml_heavens_write(cml_hooks *hooks, const cumulus_heavens *heavens,
                                 cumulus_heavens *theirs) {
    return cml_growable_write(hooks, &HEAVENS, heavens, theirs);
}

// Moonlight over sunlight. The gain fades in at dusk: by day it would make the moon a second sun.
static double moon_share(const cumulus_heavens *heavens, cml_vector to_moon, cml_vector to_sun) {
    const double dusk = cml_smoothstep(BROAD_DAY, MOON_FADED_IN, to_sun.at[1]);
    const double gain = heavens->moon_gain;
    return cml_moon_irradiance(cml_moon_phase_angle(to_moon, to_sun)) *
           (gain > 1.0 ? pow(gain, dusk) : gain);
}

static cml_key_light choose_key(const struct daylight_record *daylight, double horizon_dip,
                                struct display_record *display) {
    const double elevation = asin(fmin(daylight->to_body[BODY_SUN][1], 0.0));
    const double sun_sine = sin(elevation + fmax(horizon_dip - USUAL_DIP, 0.0));
    const int body = sun_sine > KEY_SWITCHES ? BODY_SUN : BODY_MOON;
    const float moon_weight = (float)cml_smoothstep(KEY_SWITCHES, MOON_FADED_IN, sun_sine);
    const float weight =
        body == BODY_SUN ? (float)cml_smoothstep(KEY_SWITCHES, SUN_FADES, sun_sine) : moon_weight;
    cml_key_light key = {.body = body};
    for (int i = 0; i < 3; i++) {
        key.to_light[i] = daylight->to_body[body][i];
        key.irradiance[i] = daylight->irradiance[body][i] * weight;
    }
    display->key_radius = daylight->to_body[body][3];
    display->ambient_moonlight = 1.0F - moon_weight;
    return key;
}

cml_key_light cml_heavens_describe(const cumulus_heavens *heavens, const cml_space *space,
                                   double exposure, double horizon_dip,
                                   struct daylight_record *daylight,
                                   struct display_record *display) {
    const cml_vector to_sun = cml_space_direction(space, heavens->to_sun);
    const cml_vector to_moon = cml_space_direction(space, heavens->to_moon);
    const cml_vector sun = cml_vector_scaled(cml_vector_of(heavens->sun_irradiance), exposure);
    const double moon = moon_share(heavens, to_moon, to_sun);
    const double night = cml_smoothstep(BROAD_DAY, 0.0, to_sun.at[1]);

    cml_vector_store(to_sun, daylight->to_body[BODY_SUN]);
    cml_vector_store(to_moon, daylight->to_body[BODY_MOON]);
    daylight->to_body[BODY_SUN][3] = heavens->sun_angular_radius;
    daylight->to_body[BODY_MOON][3] = heavens->moon_angular_radius;
    for (size_t i = 0; i < 3; i++) {
        daylight->irradiance[BODY_SUN][i] = (float)sun.at[i];
        daylight->irradiance[BODY_MOON][i] =
            (float)(sun.at[i] * moon * night * heavens->moonlight_tint[i]);
        daylight->night_glow[i] = (float)(sun.at[i] * AIRGLOW[i] * heavens->glow_gain);
        cml_vector_store(cml_space_direction(space, &heavens->world_from_stars[3 * i]),
                         display->stars_from_world[i]);
    }
    daylight->irradiance[BODY_SUN][3] = 1.0F;
    daylight->irradiance[BODY_MOON][3] = moon * night > 0.0 ? 1.0F : 0.0F;

    cml_vector_store(cml_space_direction(space, heavens->moon_north), display->moon_north);
    display->moon_share = (float)moon;
    cml_vector_store(cml_vector_scaled(sun, heavens->star_gain * night), display->star_irradiance);
    display->has_stars = heavens->star_gain * night > 0.0;
    return choose_key(daylight, horizon_dip, display);
}
