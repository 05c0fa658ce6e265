#include "sky/coarse_tables.h"

#include "core/scalar.h"

#include <cglm/common.h>
#include <string.h>

enum { COLUMN_STEPS = 24, SKYLIGHT_ROWS = 8, SKYLIGHT_AZIMUTHS = 3, SKYLIGHT_STEPS = 10 };

// Sines of the sun's elevation: the end of twilight, and about where the light changes fastest.
static const double LOWEST_SUN = -0.45;
static const double FINEST_SUN = -0.08;
// Far below starlight.
static const double NO_LIGHT = 1e-16;
static const double MOST_ANISOTROPY = 0.65; // so few directions would miss a sharper peak

// One of the four entries of a bilinear look-up. Altitude grows as the square of its index.
typedef struct corner {
    int altitude, angle;
    double weight;
} corner;

static corner corner_of(const struct air_record *air, double altitude_m, double angle_unit,
                        int index) {
    const double up =
        sqrt(cml_clamp(altitude_m / air->height_m, 0.0, 1.0)) * (CML_COARSE_ALTITUDES - 1);
    const double across = cml_clamp(angle_unit, 0.0, 1.0) * (CML_COARSE_ANGLES - 1);
    const int altitude = cml_min((int)up, CML_COARSE_ALTITUDES - 2) + index / 2;
    const int angle = cml_min((int)across, CML_COARSE_ANGLES - 2) + index % 2;
    return (corner){altitude, angle, (1.0 - fabs(up - altitude)) * (1.0 - fabs(across - angle))};
}

static double altitude_of(const struct air_record *air, int index) {
    const double unit = index / (CML_COARSE_ALTITUDES - 1.0);
    return unit * unit * air->height_m;
}

void cml_coarse_tables_use(cml_coarse_tables *tables, const struct air_record *air, uint64_t key) {
    if (tables->key == key) {
        return;
    }
    tables->air = *air;
    tables->key = key;
    memset(tables->has_skylight, 0, sizeof tables->has_skylight);
    for (int altitude = 0; altitude < CML_COARSE_ALTITUDES; altitude++) {
        const double altitude_m = altitude_of(air, altitude);
        const double horizon = cml_horizon_sine(air, altitude_m);
        for (int angle = 0; angle < CML_COARSE_ANGLES; angle++) {
            const double unit = angle / (CML_COARSE_ANGLES - 1.0);
            const cml_zone zone = {.sine = horizon + (1.0 - horizon) * unit * unit};
            cml_vector_store(
                cml_air_columns(air, altitude_m, cml_zone_direction(zone, 0.0), COLUMN_STEPS),
                tables->columns[altitude][angle]);
        }
    }
}

cml_vector cml_coarse_beam(const cml_coarse_tables *tables, double altitude_m, double sun_sine,
                           double *aerosol_m) {
    const struct air_record *air = &tables->air;
    const double horizon = cml_horizon_sine(air, altitude_m);
    cml_vector columns = {{0}};
    cml_vector beam = {{0}};
    if (sun_sine > horizon) {
        const double unit = sqrt((sun_sine - horizon) / (1.0 - horizon));
        for (int i = 0; i < 4; i++) {
            const corner at = corner_of(air, altitude_m, unit, i);
            columns = cml_vector_moved(
                columns, cml_vector_of(tables->columns[at.altitude][at.angle]), at.weight);
        }
        for (int i = 0; i < 3; i++) {
            beam.at[i] = exp(-cml_air_depth(air, 0.0, columns, i));
        }
    }
    *aerosol_m = columns.at[1];
    return beam;
}

cml_zone cml_zone_of(double horizon_sine, int row, int rows) {
    const bool meets_ground = 2 * row < rows;
    const double reach = (meets_ground ? -1.0 : 1.0) - horizon_sine;
    const double from = pow(2.0 * row / rows - 1.0, 2.0) * reach;
    const double to = pow(2.0 * (row + 1) / rows - 1.0, 2.0) * reach;
    return (cml_zone){horizon_sine + 0.5 * (from + to), 2.0 * GLM_PI * (to - from), meets_ground};
}

cml_vector cml_zone_direction(cml_zone zone, double azimuth) {
    const double level = sqrt(fmax(1.0 - zone.sine * zone.sine, 0.0));
    return (cml_vector){{level * cos(azimuth), zone.sine, level * sin(azimuth)}};
}

cml_air_step cml_air_step_of(const struct air_record *air, const cml_air_path *path, int step,
                             int steps) {
    // A path that ends lower than it starts is densest at its far end.
    const bool descends =
        2.0 * cml_vector_dot(path->entry, path->direction) + path->length_m < -1.0;
    const double share = descends ? 1.0 - (step + 0.5) / steps : (step + 0.5) / steps;
    const cml_vector at =
        cml_vector_moved(path->entry, path->direction,
                         path->length_m * (descends ? 1.0 - share * share : share * share));
    const double altitude_m = fmax(cml_vector_length(at) - air->radius_m, 0.0);
    return (cml_air_step){cml_vector_unit(at), altitude_m,
                          cml_vector_scaled(cml_air_densities(air, altitude_m),
                                            2.0 * path->length_m * share / steps)};
}

double cml_rayleigh_phase(double cosine) {
    return 3.0 / (16.0 * GLM_PI) * (1.0 + cosine * cosine);
}

double cml_henyey_greenstein(double cosine, double g) {
    const double spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * GLM_PI * spread * sqrt(spread));
}

double cml_coarse_mie_phase(const struct air_record *air, double cosine) {
    return cml_henyey_greenstein(cosine, fmin(air->mie_anisotropy, MOST_ANISOTROPY));
}

// The light that arrives along a path. `once` is sunlight that was scattered or reflected once.
// `transfer` is what would arrive if the air were lit by a radiance of 1 from all directions.
typedef struct incident {
    cml_vector once;
    cml_vector transfer;
} incident;

static incident incident_along(const cml_coarse_tables *tables, const cml_air_path *path,
                               bool meets_ground, cml_vector to_sun) {
    const struct air_record *air = &tables->air;
    const double cosine = cml_vector_dot(path->direction, to_sun);
    const double phases[2] = {cml_rayleigh_phase(cosine), cml_coarse_mie_phase(air, cosine)};
    incident found = {{{0}}, {{0}}};
    cml_vector transmittance = {{1, 1, 1}};
    for (int step = 0; step < SKYLIGHT_STEPS; step++) {
        const cml_air_step here = cml_air_step_of(air, path, step, SKYLIGHT_STEPS);
        const double sine = cml_vector_dot(here.up, to_sun);
        double aerosol_m = 0.0;
        const cml_vector beam = cml_coarse_beam(tables, here.altitude_m, sine, &aerosol_m);
        for (int i = 0; i < 3; i++) {
            const double molecules = air->rayleigh_scattering[i] * here.columns.at[0];
            const double aerosol = air->mie_scattering[i] * here.columns.at[1];
            const double depth = cml_air_depth(air, 0.0, here.columns, i) + NO_LIGHT;
            const double opacity = -expm1(-depth) * transmittance.at[i];
            found.once.at[i] +=
                opacity / depth * beam.at[i] * (molecules * phases[0] + aerosol * phases[1]);
            found.transfer.at[i] += opacity / depth * (molecules + aerosol);
            transmittance.at[i] -= opacity;
            if (meets_ground && step == SKYLIGHT_STEPS - 1) {
                const double reflected = transmittance.at[i] * air->ground_albedo[i];
                found.once.at[i] += reflected * beam.at[i] * fmax(sine, 0.0) / GLM_PI;
                found.transfer.at[i] += reflected;
            }
        }
    }
    return found;
}

// Higher orders of scattering are taken to be isotropic, and each a fixed share of the one before
// (Hillaire 2020).
static void fill_skylight(const cml_coarse_tables *tables, double altitude_m, double sun_sine,
                          float entry[2][3]) {
    const struct air_record *air = &tables->air;
    const cml_vector to_sun = cml_zone_direction((cml_zone){.sine = sun_sine}, 0.0);
    incident mean = {{{0}}, {{0}}};
    incident on_level = mean;
    for (int i = 0; i < SKYLIGHT_ROWS * SKYLIGHT_AZIMUTHS; i++) {
        const cml_zone zone =
            cml_zone_of(cml_horizon_sine(air, altitude_m), i / SKYLIGHT_AZIMUTHS, SKYLIGHT_ROWS);
        // The other side of the sun is a mirror image.
        const double azimuth = (i % SKYLIGHT_AZIMUTHS + 0.5) * GLM_PI / SKYLIGHT_AZIMUTHS;
        const cml_air_path path = cml_air_path_from(
            air, altitude_m, cml_zone_direction(zone, azimuth), zone.meets_ground);
        const incident found = incident_along(tables, &path, zone.meets_ground, to_sun);
        const double share = zone.solid_angle / (4.0 * GLM_PI * SKYLIGHT_AZIMUTHS);
        const double projected = 4.0 * GLM_PI * share * fmax(zone.sine, 0.0);
        mean.once = cml_vector_moved(mean.once, found.once, share);
        mean.transfer = cml_vector_moved(mean.transfer, found.transfer, share);
        on_level.once = cml_vector_moved(on_level.once, found.once, projected);
        on_level.transfer = cml_vector_moved(on_level.transfer, found.transfer, projected);
    }
    for (int i = 0; i < 3; i++) {
        double radiance = 0.0;
        for (int order = 1; order < air->scattering_orders; order++) {
            radiance = mean.once.at[i] + mean.transfer.at[i] * radiance;
        }
        entry[0][i] = (float)log(radiance + NO_LIGHT);
        entry[1][i] =
            (float)log(on_level.once.at[i] + on_level.transfer.at[i] * radiance + NO_LIGHT);
    }
}

// Skylight entries are evenly spaced in this function, and so are densest around FINEST_SUN.
static double warped(double sun_sine) {
    return copysign(sqrt(fabs(sun_sine - FINEST_SUN)), sun_sine - FINEST_SUN);
}

cml_skylight cml_coarse_skylight(cml_coarse_tables *tables, double altitude_m, double sun_sine) {
    const double first = warped(LOWEST_SUN);
    const double range = warped(1.0) - first;
    cml_skylight light = {{{0}}, {{0}}};
    for (int i = 0; i < 4; i++) {
        const corner at =
            corner_of(&tables->air, altitude_m, (warped(sun_sine) - first) / range, i);
        float(*entry)[3] = tables->skylight[at.altitude][at.angle];
        if (!tables->has_skylight[at.altitude][at.angle]) {
            const double root = first + range * at.angle / (CML_COARSE_ANGLES - 1);
            fill_skylight(tables, altitude_of(&tables->air, at.altitude),
                          FINEST_SUN + root * fabs(root), entry);
            tables->has_skylight[at.altitude][at.angle] = true;
        }
        light.mean = cml_vector_moved(light.mean, cml_vector_of(entry[0]), at.weight);
        light.on_level = cml_vector_moved(light.on_level, cml_vector_of(entry[1]), at.weight);
    }
    for (int i = 0; i < 3; i++) {
        light.mean.at[i] = exp(light.mean.at[i]);
        light.on_level.at[i] = exp(light.on_level.at[i]);
    }
    return light;
}
