#include "sky/air.h"

#include "core/check.h"
#include "core/hash.h"

#include <math.h>

static const cumulus_atmosphere_desc DEFAULT_DESC = {
    .draw_sky = 1,
    .draw_haze = 1,
    .visibility = 1e7F,
    .scattering_orders = 4,
    .planet_radius = CML_EARTH_RADIUS_M,
    .height = 6e4F,
    .ground_albedo = {0.1F, 0.1F, 0.1F},
    .rayleigh_scattering = {5.8023e-6F, 1.35578e-5F, 3.31e-5F},
    .rayleigh_scale_height = 8000.0F,
    .mie_scattering = {3.996e-6F, 3.996e-6F, 3.996e-6F},
    .mie_absorption = {4.44e-7F, 4.44e-7F, 4.44e-7F},
    .mie_scale_height = 1200.0F,
    .mie_anisotropy = 0.8F,
    .ozone_absorption = {6.497e-7F, 1.8809e-6F, 8.502e-8F},
    .ozone_altitude = 25000.0F,
    .ozone_thickness = 30000.0F,
    .weather_haze = 1.0F,
};
static const cml_growable DESC =
    CML_GROWABLE(cumulus_atmosphere_desc, DEFAULT_DESC, ozone_thickness);

static const double MOST_PER_M = 1e-3;
static const double FARTHEST_VISIBILITY_M = 1e7;
// Koschmieder's threshold: the contrast at which an object is lost to the eye.
static const double LEAST_CONTRAST = 0.02;

static const double GIVEN_NM[3] = {680.0, 550.0, 440.0};
// The wavelengths at which a smooth spectrum about equals its value in each sRGB primary.
static const double PRIMARY_NM[3] = {635.0, 550.0, 450.0};
// Ozone's band peaks at 600 nm, between the given wavelengths and under the red primary, so it
// cannot be interpolated. These are roughly its means under the primaries, over its given values.
// Without them twilight is magenta.
static const float OZONE_UNDER_PRIMARY[3] = {3.3F, 0.95F, 1.5F};

void cumulus_atmosphere_desc_init(cumulus_atmosphere_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

static cumulus_result check_numbers(cml_hooks *hooks, const cumulus_atmosphere_desc *desc) {
#define FIELD(name) "cumulus_atmosphere_desc." #name, desc->name
    const struct {
        const char *name;
        double value, least, most;
    } scalars[] = {
        {FIELD(visibility), 10, FARTHEST_VISIBILITY_M},
        {FIELD(scattering_orders), 2, 16},
        {FIELD(planet_radius), 1e5, 1e8},
        {FIELD(height), 1e3, 1e6},
        {FIELD(rayleigh_scale_height), 100, 1e6},
        {FIELD(mie_scale_height), 100, 1e6},
        {FIELD(mie_anisotropy), 0, 0.95},
        {FIELD(ozone_altitude), 0, 1e6},
        {FIELD(ozone_thickness), 100, 1e6},
        {FIELD(weather_haze), 0, 10},
    };
    const struct {
        const char *name;
        const float *values;
        double most;
    } colours[] = {
        {FIELD(ground_albedo), 1},
        {FIELD(rayleigh_scattering), MOST_PER_M},
        {FIELD(mie_scattering), MOST_PER_M},
        {FIELD(mie_absorption), MOST_PER_M},
        {FIELD(ozone_absorption), MOST_PER_M},
    };
#undef FIELD
    for (size_t i = 0; i < CML_COUNT(scalars); i++) {
        CML_TRY(cml_check_range(hooks, scalars[i].name, scalars[i].value, scalars[i].least,
                                scalars[i].most));
    }
    for (size_t i = 0; i < CML_COUNT(colours); i++) {
        CML_TRY(cml_check_floats(hooks, colours[i].name, colours[i].values, 3, 0,
                                 (float)colours[i].most));
    }
    return CUMULUS_OK;
}

cumulus_result cml_air_read(cml_hooks *hooks, const cumulus_atmosphere_desc *theirs, bool required,
                            cumulus_atmosphere_desc *desc) {
    CML_TRY(cml_growable_read(hooks, &DESC, theirs, required, desc));
    CML_TRY(cml_check_choice(hooks, "cumulus_atmosphere_desc.draw_sky", desc->draw_sky, 1));
    CML_TRY(cml_check_choice(hooks, "cumulus_atmosphere_desc.draw_haze", desc->draw_haze, 1));
    CML_TRY(cml_check_choice(hooks, "cumulus_atmosphere_desc.colour_space", desc->colour_space,
                             CUMULUS_COLOUR_SPACE_WAVELENGTHS));
    return check_numbers(hooks, desc);
}

cumulus_result cml_air_write(cml_hooks *hooks, const cumulus_atmosphere_desc *desc,
                             cumulus_atmosphere_desc *theirs) {
    return cml_growable_write(hooks, &DESC, desc, theirs);
}

// Converts a coefficient to sRGB by a power law of wavelength, which is exact for molecules.
static float in_channel(const cumulus_atmosphere_desc *desc, const float given[3], int channel) {
    if (desc->colour_space == CUMULUS_COLOUR_SPACE_WAVELENGTHS || channel == 1) {
        return given[channel];
    }
    const double toward_green =
        log(PRIMARY_NM[channel] / GIVEN_NM[channel]) / log(GIVEN_NM[1] / GIVEN_NM[channel]);
    return (float)(pow((double)given[channel], 1.0 - toward_green) *
                   pow((double)given[1], toward_green));
}

struct air_record cml_air_of(const cumulus_atmosphere_desc *desc) {
    struct air_record air = {
        .rayleigh_height_m = desc->rayleigh_scale_height,
        .mie_height_m = desc->mie_scale_height,
        .mie_anisotropy = desc->mie_anisotropy,
        .ozone_altitude_m = desc->ozone_altitude,
        .ozone_half_width_m = 0.5F * desc->ozone_thickness,
        .radius_m = desc->planet_radius,
        .height_m = desc->height,
        .top_tangent_m = (float)sqrt(desc->height * (2.0 * desc->planet_radius + desc->height)),
        .scattering_orders = (int)desc->scattering_orders,
    };
    const bool is_srgb = desc->colour_space == CUMULUS_COLOUR_SPACE_SRGB;
    for (int i = 0; i < 3; i++) {
        air.rayleigh_scattering[i] = in_channel(desc, desc->rayleigh_scattering, i);
        air.mie_scattering[i] = in_channel(desc, desc->mie_scattering, i);
        air.mie_extinction[i] = air.mie_scattering[i] + in_channel(desc, desc->mie_absorption, i);
        air.ozone_absorption[i] =
            desc->ozone_absorption[i] * (is_srgb ? OZONE_UNDER_PRIMARY[i] : 1.0F);
        air.ground_albedo[i] = desc->ground_albedo[i];
    }
    return air;
}

// It hashes the desc, as the record's last bits depend on the maths library. Exported tables hold
// the key, so a field that a later release adds may be hashed only when it is not at its default.
uint64_t cml_air_key(const cumulus_atmosphere_desc *desc) {
    uint64_t key = CML_HASH_START;
#define TAKE(field) key = cml_hash(key, &desc->field, sizeof desc->field)
    TAKE(colour_space);
    TAKE(scattering_orders);
    TAKE(planet_radius);
    TAKE(height);
    TAKE(ground_albedo);
    TAKE(rayleigh_scattering);
    TAKE(rayleigh_scale_height);
    TAKE(mie_scattering);
    TAKE(mie_absorption);
    TAKE(mie_scale_height);
    TAKE(mie_anisotropy);
    TAKE(ozone_absorption);
    TAKE(ozone_altitude);
    TAKE(ozone_thickness);
#undef TAKE
    return key | 1;
}

// The density integrated along a horizontal ray, which gains altitude as the planet curves away.
static double level_column(const struct air_record *air, double scale_height_m, double length_m) {
    const double half_root_of_pi = 0.886226925;
    const double reach_m = sqrt(2.0 * air->radius_m * scale_height_m);
    return half_root_of_pi * reach_m * erf(length_m / reach_m);
}

bool cml_air_has_visibility(const cumulus_atmosphere_desc *desc) {
    return desc->visibility < FARTHEST_VISIBILITY_M;
}

float cml_air_haze_for(const struct air_record *air, const cumulus_atmosphere_desc *desc,
                       float weather_haze_per_m) {
    const double visibility_m = desc->visibility;
    if (!cml_air_has_visibility(desc)) {
        return desc->weather_haze * weather_haze_per_m;
    }
    const double by_molecules =
        air->rayleigh_scattering[1] * level_column(air, air->rayleigh_height_m, visibility_m);
    const double aerosol_per_m =
        (-log(LEAST_CONTRAST) - by_molecules) / level_column(air, air->mie_height_m, visibility_m);
    return (float)fmax(aerosol_per_m - air->mie_extinction[1], 0.0);
}
