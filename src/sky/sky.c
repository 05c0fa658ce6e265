#include "sky/sky.h"

#include "core/scalar.h"

#include <math.h>

// A hundred light years. Floats cannot square a distance much greater.
static const double FARTHEST_EYE_M = 1e18;
// The sun is skipped at night: if its sine is below the first of these, the eye is below that share
// of the atmosphere's height, and that height is under THIN_AIR of the planet's radius.
static const float DEEP_NIGHT_SINE = -0.45F;
static const float DEEP_NIGHT_BELOW = 0.3F;
static const float THIN_AIR = 0.0125F;
// The deck map fades out as the eye climbs through these altitudes. From higher up, its texels
// would show on the ground as blots.
static const double DECK_FADING_M[2] = {20e3, 60e3};
// The haze of a real day is partly particles finer than the wavelength. They scatter these shares
// of red, green and blue, and do so in all directions. Set by eye, against photographs of far
// cloud.
static const float FINE_HAZE_SHARES[3] = {0.27F, 0.38F, 0.56F};

cumulus_result cml_sky_start(cml_sky *sky, cml_gl *gl) {
    return cml_buffer_create(gl, CML_UNIFORM_BUFFER, sizeof sky->block, "sky", &sky->buffer);
}

void cml_sky_stop(cml_sky *sky, cml_gl *gl) {
    cml_terrain_stop(&sky->terrain, gl);
    cml_buffer_destroy(gl, &sky->buffer);
}

static void describe_overcast(const cml_overcast *overcast, double altitude_m,
                              struct daylight_record *daylight) {
    const double faded = cml_smoothstep(DECK_FADING_M[0], DECK_FADING_M[1], altitude_m);
    daylight->overcast_share = 1.0F - (float)faded;
    daylight->overcast_cover = overcast->cover;
    daylight->overcast_base_m = overcast->base_m;
    // The light fades between the two, which needs them apart.
    daylight->overcast_top_m = fmaxf(overcast->top_m, overcast->base_m + 1.0F);
    daylight->overcast_transmittance = overcast->diffuse_transmittance;
}

float cml_sky_planet_radius(const cml_sky *sky) {
    return sky->atmosphere ? sky->atmosphere->desc.planet_radius : CML_EARTH_RADIUS_M;
}

double cml_sky_light_unit(const cml_sky *sky) {
    const double default_green = 5.0;
    return sky->atmosphere ? sky->atmosphere->heavens.sun_irradiance[1] / default_green : 1.0;
}

struct planet_record cml_sky_planet(const cml_sky *sky, const cml_site *site) {
    return (struct planet_record){
        .radius_m = (float)site->radius_m,
        .eye_altitude_m = (float)cml_clamp(site->altitude_m, -FARTHEST_EYE_M, FARTHEST_EYE_M),
        .has_atmosphere = sky->atmosphere != NULL,
        .has_terrain = cml_terrain_casts_shadow(&sky->terrain),
    };
}

cml_key_light cml_sky_describe(cml_sky *sky, const cml_space *space, const cml_site *site,
                               double exposure, bool is_picture) {
    const cumulus_atmosphere *atmosphere = sky->atmosphere;
    const cml_space level = cml_site_space(site, space);
    const double radius_m = site->radius_m;
    const double dip = acos(radius_m / (radius_m + fmax(site->altitude_m, 0.0)));
    const cml_key_light key = cml_heavens_describe(&atmosphere->heavens, &level, exposure, dip,
                                                   &sky->block.daylight, &sky->block.display);
    sky->block.display.draws_sky = (int)atmosphere->desc.draw_sky;
    sky->block.display.draws_haze = atmosphere->desc.draw_haze && is_picture;
    return key;
}

cumulus_result cml_sky_prepare(cml_sky *sky, cml_gl *gl, const cml_target *target,
                               const int size[2]) {
    return sky->atmosphere ? cml_compositor_fit(&sky->atmosphere->compositor, gl, target, size)
                           : CUMULUS_OK;
}

cml_sky_resources cml_sky_resources_of(const cml_sky *sky) {
    static const cml_table_set no_tables;
    static const cml_view_tables no_view_tables;
    const cumulus_atmosphere *air = sky->atmosphere;
    const cml_texture *view_tables = (air ? &air->view_tables : &no_view_tables)->textures;
    cml_sky_resources resources =
        cml_table_resources_of(air ? &air->tables.in_use : &no_tables, &sky->buffer);
    resources.aerial_table = (cml_sampled){
        cml_texture_or(&view_tables[CML_AERIAL_TABLE], CML_LIKE_AERIAL_TABLE), CML_LINEAR};
    resources.terrain_shadow = (cml_sampled){&sky->terrain.shadow, CML_LINEAR};
    resources.sky_view = (cml_sampled){&view_tables[CML_SKY_VIEW], CML_LINEAR};
    resources.ambient_table = (cml_sampled){
        cml_texture_or(&view_tables[CML_AMBIENT_TABLE], CML_LIKE_FLOAT_PICTURE), CML_LINEAR};
    resources.deck_map = (cml_sampled){&view_tables[CML_DECK_MAP], CML_LINEAR};
    resources.shafts = (cml_sampled){
        cml_texture_or(air ? &air->shafts : &cml_no_texture, CML_LIKE_SHAFTS), CML_LINEAR};
    return resources;
}

void cml_sky_update(cml_sky *sky, cml_gl *gl, const cml_frame_block *frame,
                    cml_scheduler *scheduler) {
    cumulus_atmosphere *atmosphere = sky->atmosphere;
    if (!atmosphere) {
        return;
    }
    const cml_table_set *tables = &atmosphere->tables.in_use;
    cml_tables_advance(&atmosphere->tables, gl, scheduler);

    struct daylight_record *daylight = &sky->block.daylight;
    sky->block.air = tables->air;
    daylight->haze_per_m =
        cml_air_haze_for(&tables->air, &atmosphere->desc, sky->weather_haze_per_m);
    for (int i = 0; i < 3; i++) {
        daylight->fine_haze_per_m[i] = cml_air_has_visibility(&atmosphere->desc)
                                           ? 0.0F
                                           : FINE_HAZE_SHARES[i] * daylight->haze_per_m;
    }
    const cml_overcast overcast = cml_deck_over_eye(&sky->deck_map);
    describe_overcast(&overcast, frame->planet.eye_altitude_m, daylight);
    if (daylight->to_body[BODY_SUN][1] < DEEP_NIGHT_SINE &&
        frame->planet.eye_altitude_m < DEEP_NIGHT_BELOW * tables->air.height_m &&
        tables->air.height_m < THIN_AIR * tables->air.radius_m) {
        daylight->irradiance[BODY_SUN][3] = 0.0F;
    }
    cml_view_tables_aim(&tables->air, frame->planet.eye_altitude_m, frame->lighting.to_sun,
                        daylight);
    cml_buffer_fill(gl, &sky->buffer, &sky->block, sizeof sky->block);
    const cml_sky_resources resources = cml_sky_resources_of(sky);
    cml_view_tables_update(&atmosphere->view_tables, gl, &resources, tables, daylight,
                           &sky->deck_map, frame->lighting.to_sun[1],
                           sky->block.display.ambient_moonlight);
}

bool cml_sky_has_shafts(const cml_sky *sky, const cml_frame_block *frame) {
    return sky->atmosphere && sky->block.display.draws_haze &&
           (frame->lighting.shafts_gain > 0.0F || sky->may_precipitate);
}

static bool hazes_geometry(const cml_sky *sky, const cml_frame_block *frame) {
    return sky->block.display.draws_haze && frame->camera.depth_kind != DEPTH_ABSENT;
}

bool cml_sky_is_drawn(const cml_sky *sky, const cml_frame_block *frame) {
    return sky->atmosphere && frame->settings.debug_view == VIEW_PICTURE &&
           (sky->block.display.draws_sky || hazes_geometry(sky, frame) ||
            frame->shaft_grid.has_precipitation);
}

void cml_sky_composite(const cml_sky *sky, cml_gl *gl, const cml_shared_sets *shared,
                       const cml_frame_block *frame, const cml_texture *clouds,
                       const cml_target *target) {
    cml_compositor_draw(&sky->atmosphere->compositor, gl, shared, clouds, target,
                        hazes_geometry(sky, frame));
}
