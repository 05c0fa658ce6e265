#include "output/ambient_estimate.h"

#include "core/scalar.h"

#include <cglm/common.h>
#include <string.h>

enum { ROWS = 16, AZIMUTHS = 10, STEPS = 12 };

// A cloud's height over its width. The taller clouds are, the more of them a slanted ray meets.
static const double CLOUD_ASPECT = 0.3;
// Unlike a horizontal surface, clouds also catch light from near the horizon: about this share of
// the mean radiance. It was set to match the GPU's brightness for a deck at twilight.
static const double SIDE_SHARE = 0.6;
// A thick deck reflects this share of what two streams give. It was set likewise, at noon.
static const double REFLECTED_SHARE = 0.86;
// Separate clouds have thin edges, which scatter this share of the beam that they meet into one
// lobe of that anisotropy. Both were set likewise, for the mean of many skies.
static const double EDGE_SHARE = 0.42;
static const double EDGE_ANISOTROPY = 0.7;
// Their bases are dimmer by this share than what they pass would make them.
static const double SIDE_LOSS = 0.5;

typedef struct sky_model {
    cml_coarse_tables *tables; // NULL with no atmosphere
    struct daylight_record daylight;
    const cumulus_ambient *ambient;
    cml_overcast deck;
    double altitude_m;
} sky_model;

static cml_vector product(cml_vector a, cml_vector b) {
    return (cml_vector){{a.at[0] * b.at[0], a.at[1] * b.at[1], a.at[2] * b.at[2]}};
}

// The light of the sun or the moon at a place, after the haze and the deck.
typedef struct local_light {
    cml_vector beam;     // irradiance
    cml_vector diffuse;  // mean radiance
    cml_vector on_level; // irradiance, of both
} local_light;

static local_light light_in_haze(const sky_model *model, double altitude_m, double sine) {
    const struct air_record *air = &model->tables->air;
    double aerosol_m = 0.0;
    const cml_vector beam = cml_coarse_beam(model->tables, altitude_m, sine, &aerosol_m);
    const cml_skylight sky = cml_coarse_skylight(model->tables, altitude_m, sine);
    const double depth = model->daylight.haze_per_m * air->mie_height_m;
    const double resistance = 0.75 * (1.0 - air->mie_anisotropy) * depth;
    const double below = resistance * -expm1(-altitude_m / air->mie_height_m);
    const double passed = (1.0 + below) / (1.0 + resistance);
    const double unscattered = exp(-model->daylight.haze_per_m * aerosol_m);
    const double slant = fmax(sine, GRAZING_SINE);
    const double downward = slant * passed * (1.0 - unscattered);
    const double upward = slant * below / (1.0 + resistance) * -expm1(-depth / slant);
    return (local_light){cml_vector_scaled(beam, unscattered),
                         cml_vector_moved(cml_vector_scaled(sky.mean, passed), beam,
                                          0.5 * (downward + upward) / GLM_PI),
                         cml_vector_moved(cml_vector_scaled(sky.on_level, passed), beam,
                                          downward + unscattered * fmax(sine, 0.0))};
}

static double cover_over(const cml_overcast *deck, double altitude_m) {
    return deck->cover * (1.0 - cml_smoothstep(deck->base_m, deck->top_m + 1.0, altitude_m));
}

// The light of the sun and the moon together. Each one's beam is multiplied by its `phases`.
static local_light light_at(const sky_model *model, double altitude_m, cml_vector up,
                            const double phases[BODY_COUNT]) {
    const cml_vector glow = cml_vector_of(model->daylight.night_glow);
    local_light sum = {{{0}}, glow, cml_vector_scaled(glow, GLM_PI)};
    const double cover = cover_over(&model->deck, altitude_m);
    for (int body = 0; body < BODY_COUNT; body++) {
        if (model->daylight.irradiance[body][3] == 0.0F) {
            continue;
        }
        const double sine = cml_vector_dot(up, cml_vector_of(model->daylight.to_body[body]));
        const cml_vector own = cml_vector_of(model->daylight.irradiance[body]);
        const local_light open = light_in_haze(model, altitude_m, sine);
        sum.beam =
            cml_vector_moved(sum.beam, product(own, open.beam), (1.0 - cover) * phases[body]);
        sum.diffuse = cml_vector_moved(sum.diffuse, product(own, open.diffuse), 1.0 - cover);
        const double through = model->deck.diffuse_transmittance;
        // Light goes back and forth between the deck and the ground.
        const double passed =
            cover * through /
            (1.0 - model->tables->air.ground_albedo[1] * model->deck.cover * (1.0 - through));
        const cml_vector on_level = product(own, open.on_level);
        sum.diffuse = cml_vector_moved(sum.diffuse, on_level, 0.5 * passed / GLM_PI);
        sum.on_level = cml_vector_moved(sum.on_level, on_level, 1.0 - cover + passed);
    }
    return sum;
}

// The share of rays that the deck blocks, at a `slope` of horizontal over vertical distance.
static double cover_at_slope(const cml_overcast *deck, double slope) {
    return -expm1(log1p(-(double)deck->cover) * (1.0 + CLOUD_ASPECT * slope));
}

// The radiance of the deck's clouds, from the light on their tops: what they reflect is seen from
// above, and what they let through from below.
static cml_vector deck_radiance(const sky_model *model, local_light top, bool is_from_above) {
    const cml_overcast *deck = &model->deck;
    const double passed = deck->diffuse_transmittance;
    const double depth = cml_smoothstep(deck->top_m + 1.0, deck->base_m, model->altitude_m);
    // Less of a slanting beam gets through (about Eddington's (2 + 3 sine) / 4). The sky's light is
    // a mean.
    const double sine = model->daylight.to_body[BODY_SUN][1];
    const double entering =
        sine > 0.0 ? fmin(0.6 + 0.6 * sine + 0.5 * (1.0 - deck->cover), 1.0) : 1.0;
    const double share = depth * passed * entering * (1.0 - SIDE_LOSS * (1.0 - deck->cover)) +
                         (1.0 - depth) * (is_from_above ? REFLECTED_SHARE * (1.0 - passed) : 1.0);
    // A low sun lights the sides of scattered clouds.
    const double low = 1.0 - fmax(sine, 0.0);
    top.on_level =
        cml_vector_moved(top.on_level, top.beam, CLOUD_ASPECT * (1.0 - deck->cover) * low * low);
    // That light is spread over all the cloud in sight, whose sides make it more than the cover.
    // The cosine-weighted mean of a ray's slope is pi / 2.
    const double spread = deck->cover / cover_at_slope(deck, GLM_PI_2);
    return cml_vector_scaled(cml_vector_moved(top.on_level, top.diffuse, GLM_PI * SIDE_SHARE),
                             share * spread / GLM_PI);
}

// The radiance that their edges add along a direction, for each unit of a body's beam.
static double edge_glow(const sky_model *model, cml_vector direction, int body) {
    const double cosine = cml_vector_dot(direction, cml_vector_of(model->daylight.to_body[body]));
    return EDGE_SHARE * (1.0 - model->deck.cover) * cml_henyey_greenstein(cosine, EDGE_ANISOTROPY);
}

// How much of a zone of directions the deck hides.
static double seen_cover(const sky_model *model, cml_zone zone) {
    const cml_overcast *deck = &model->deck;
    if (zone.meets_ground ? model->altitude_m < deck->base_m : model->altitude_m > deck->top_m) {
        return 0.0;
    }
    const double slope = sqrt(1.0 - zone.sine * zone.sine) / fmax(fabs(zone.sine), GRAZING_SINE);
    return cover_at_slope(deck, slope);
}

static cml_vector radiance_without_air(const sky_model *model, cml_zone zone,
                                       cml_vector direction) {
    const cml_vector sky = cml_vector_of(model->ambient->sky);
    const cml_vector ground = cml_vector_of(model->ambient->ground);
    const cml_vector behind = zone.meets_ground ? ground : sky;
    const double cover = seen_cover(model, zone);
    if (cover <= 0.0) {
        return behind;
    }
    const cml_vector beam = cml_vector_of(model->daylight.irradiance[BODY_SUN]);
    const double sine = fmax(model->daylight.to_body[BODY_SUN][1], 0.0);
    const local_light top = {.on_level =
                                 cml_vector_moved(cml_vector_scaled(sky, GLM_PI), beam, sine)};
    const double passed = model->deck.diffuse_transmittance;
    const cml_vector cloud = cml_vector_moved(deck_radiance(model, top, zone.meets_ground), ground,
                                              zone.meets_ground ? passed : 1.0 - passed);
    return cml_vector_moved(cml_vector_scaled(behind, 1.0 - cover),
                            cml_vector_moved(cloud, beam, edge_glow(model, direction, BODY_SUN)),
                            cover);
}

// What a ray has gathered.
typedef struct gathered {
    cml_vector radiance;
    cml_vector transmittance;
} gathered;

static void add_surface(gathered *ray, cml_vector radiance, double cover) {
    ray->radiance = cml_vector_moved(ray->radiance, product(ray->transmittance, radiance), cover);
    ray->transmittance = cml_vector_scaled(ray->transmittance, 1.0 - cover);
}

static void add_air(gathered *ray, const sky_model *model, const cml_air_step *here,
                    cml_vector direction) {
    const struct air_record *air = &model->tables->air;
    const double haze_per_m = model->daylight.haze_per_m;
    // All three channels use the phase function of the green channel's mix of molecules and
    // aerosol.
    const double green = air->rayleigh_scattering[1] * here->columns.at[0];
    const double aerosol = (air->mie_scattering[1] + haze_per_m) * here->columns.at[1];
    const double coarse = aerosol - model->daylight.fine_haze_per_m[1] * here->columns.at[1];
    const double aerosol_share = aerosol > 0.0 ? coarse / (aerosol + green) : 0.0;
    double phases[BODY_COUNT];
    for (int body = 0; body < BODY_COUNT; body++) {
        const double cosine =
            cml_vector_dot(direction, cml_vector_of(model->daylight.to_body[body]));
        phases[body] = (1.0 - aerosol_share) * cml_rayleigh_phase(cosine) +
                       aerosol_share * cml_coarse_mie_phase(air, cosine);
    }
    const local_light light = light_at(model, here->altitude_m, here->up, phases);
    const double greying =
        OVERCAST_GREYING * cml_smoothstep(0.5, 1.0, cover_over(&model->deck, here->altitude_m));
    for (int i = 0; i < 3; i++) {
        const double molecules = air->rayleigh_scattering[i] * here->columns.at[0];
        const double greyed = greying * (green - molecules);
        const double scattering =
            molecules + greyed + (air->mie_scattering[i] + haze_per_m) * here->columns.at[1];
        const double depth = cml_air_depth(air, haze_per_m, here->columns, i) + greyed;
        if (depth > 0.0) {
            const double opacity = -expm1(-depth) * ray->transmittance.at[i];
            ray->radiance.at[i] +=
                opacity * scattering / depth * (light.beam.at[i] + light.diffuse.at[i]);
            ray->transmittance.at[i] -= opacity;
        }
    }
}

static cml_vector radiance_through_air(const sky_model *model, cml_zone zone,
                                       cml_vector direction) {
    const double whole[BODY_COUNT] = {1.0, 1.0};
    const struct air_record *air = &model->tables->air;
    const cml_air_path path =
        cml_air_path_from(air, model->altitude_m, direction, zone.meets_ground);
    const cml_overcast *deck = &model->deck;
    double cover = seen_cover(model, zone);
    gathered ray = {{{0}}, {{1, 1, 1}}};
    cml_air_step here = {0};
    for (int step = 0; step < STEPS; step++) {
        here = cml_air_step_of(air, &path, step, STEPS);
        if (cover > 0.0 &&
            (zone.meets_ground ? here.altitude_m < deck->top_m : here.altitude_m > deck->base_m)) {
            const double top_m = fmax(deck->top_m + 1.0, 0.0);
            const double glows[BODY_COUNT] = {edge_glow(model, direction, BODY_SUN),
                                              edge_glow(model, direction, BODY_MOON)};
            const cml_vector body =
                deck_radiance(model, light_at(model, top_m, here.up, whole), zone.meets_ground);
            add_surface(&ray,
                        cml_vector_moved(body, light_at(model, top_m, here.up, glows).beam, 1.0),
                        cover);
            cover = 0.0;
        }
        add_air(&ray, model, &here, direction);
    }
    if (zone.meets_ground) {
        const cml_vector irradiance = light_at(model, 0.0, here.up, whole).on_level;
        add_surface(&ray, product(cml_vector_of(air->ground_albedo), irradiance), 1.0 / GLM_PI);
    } else {
        add_surface(&ray, cml_vector_of(model->daylight.night_glow),
                    GLOW_OVERHEAD *
                        cml_smoothstep(air->height_m, 0.5 * air->height_m, model->altitude_m));
    }
    return ray.radiance;
}

// The basis of shaders/output/harmonics.comp.
static void project(cml_vector radiance, const float direction[3], float harmonics[HARMONICS][3]) {
    const double x = direction[0];
    const double y = direction[1];
    const double z = direction[2];
    const double basis[HARMONICS] = {0.282095,
                                     0.488603 * y,
                                     0.488603 * z,
                                     0.488603 * x,
                                     1.092548 * x * y,
                                     1.092548 * y * z,
                                     0.315392 * (3.0 * z * z - 1.0),
                                     1.092548 * x * z,
                                     0.546274 * (x * x - y * y)};
    for (int i = 0; i < HARMONICS; i++) {
        cml_vector_store(cml_vector_moved(cml_vector_of(harmonics[i]), radiance, basis[i]),
                         harmonics[i]);
    }
}

void cml_ambient_estimate(const cml_sky *sky, const cml_lights *lights, const cumulus_light *key,
                          const cml_space *space, double altitude_m,
                          float harmonics[HARMONICS][3]) {
    sky_model model = {.ambient = &lights->ambient,
                       .deck = cml_deck_over_eye(&sky->deck_map),
                       .altitude_m = altitude_m};
    cumulus_atmosphere *atmosphere = sky->atmosphere;
    double horizon_sine = 0.0;
    if (atmosphere) {
        const cml_table_set *in_use = &atmosphere->tables.in_use;
        struct display_record display;
        model.tables = &atmosphere->coarse_tables;
        model.altitude_m = fmax(altitude_m, CML_LOWEST_EYE_M);
        cml_coarse_tables_use(model.tables, &in_use->air, in_use->key);
        cml_heavens_describe(&atmosphere->heavens, space, 1.0, 0.0, &model.daylight, &display);
        model.daylight.haze_per_m = sky->block.daylight.haze_per_m;
        model.daylight.fine_haze_per_m[1] = sky->block.daylight.fine_haze_per_m[1];
        horizon_sine = cml_horizon_sine(&in_use->air, model.altitude_m);
    } else if (key) {
        cml_vector_store(cml_space_direction(space, key->desc.to_light),
                         model.daylight.to_body[BODY_SUN]);
        memcpy(model.daylight.irradiance[BODY_SUN], key->desc.irradiance, sizeof(vec3));
    }
    memset(harmonics, 0, HARMONICS * sizeof *harmonics);
    for (int i = 0; i < ROWS * AZIMUTHS; i++) {
        const cml_zone zone = cml_zone_of(horizon_sine, i / AZIMUTHS, ROWS);
        const cml_vector direction = cml_zone_direction(zone, i * 2.0 * GLM_PI / AZIMUTHS);
        const cml_vector radiance = atmosphere ? radiance_through_air(&model, zone, direction)
                                               : radiance_without_air(&model, zone, direction);
        float in_host[3];
        cml_space_store_direction(space, direction, in_host);
        project(cml_vector_scaled(radiance, zone.solid_angle / AZIMUTHS), in_host, harmonics);
    }
}
