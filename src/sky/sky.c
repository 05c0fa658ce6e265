#include "sky/sky.h"

#include "core/bindings.h"
#include "core/scalar.h"
#include "gl/state.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(struct air_record) % sizeof(vec4) == 0 &&
                   sizeof(struct daylight_record) % sizeof(vec4) == 0 &&
                   sizeof(struct display_record) % sizeof(vec4) == 0,
               "as std140 lays out structs");

// A hundred light years. Floats cannot square a distance much greater.
static const double FARTHEST_EYE_M = 1e18;
// With the sun this low, none of its light reaches an eye within that share of the air's height, on
// a planet whose air is no deeper for its radius than the last.
static const float DEEP_NIGHT_SINE = -0.45F;
static const float DEEP_NIGHT_BELOW = 0.3F;
static const float THIN_AIR = 0.0125F;

cumulus_result cml_sky_start(cml_sky *sky, cml_gl *gl) {
    const cml_texture_desc descs[2] = {
        {"no air", GL_RGBA8, {1, 1, 0}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER},
        {"no air", GL_RGBA8, {1, 1, 1}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER},
    };
    CML_TRY(cml_textures_create(gl, descs, 2, sky->blanks));
    return cml_buffer_create(gl, GL_UNIFORM_BUFFER, sizeof sky->block, "sky", &sky->buffer);
}

void cml_sky_stop(cml_sky *sky, cml_gl *gl) {
    cml_buffer_destroy(gl, &sky->buffer);
    cml_textures_destroy(gl, sky->blanks, 2);
}

static void describe_overcast(const cml_overcast *overcast, struct daylight_record *daylight) {
    daylight->overcast_cover = overcast->cover;
    daylight->overcast_base_m = overcast->base_m;
    // The light fades between the two, which needs them apart.
    daylight->overcast_top_m = fmaxf(overcast->top_m, overcast->base_m + 1.0F);
    daylight->overcast_transmittance = overcast->diffuse_transmittance;
}

float cml_sky_planet_radius(const cml_sky *sky) {
    return sky->atmosphere ? sky->atmosphere->desc.planet_radius : CML_EARTH_RADIUS_M;
}

void cml_sky_describe(cml_sky *sky, const cml_space *space, cml_vector eye, double exposure,
                      struct frame_record *record) {
    const cumulus_atmosphere *atmosphere = sky->atmosphere;
    record->eye_altitude_m = (float)cml_clamp(eye.at[1], -FARTHEST_EYE_M, FARTHEST_EYE_M);
    record->planet_radius_m = cml_sky_planet_radius(sky);
    record->has_atmosphere = atmosphere != NULL;
    if (!atmosphere) {
        return;
    }
    const double dip =
        acos(record->planet_radius_m / (record->planet_radius_m + fmax(eye.at[1], 0.0)));
    const cml_key_light key = cml_heavens_describe(&atmosphere->heavens, space, exposure, dip,
                                                   &sky->block.daylight, &sky->block.display);
    memcpy(record->to_sun, key.to_light, sizeof key.to_light);
    memcpy(record->sun_irradiance, key.irradiance, sizeof key.irradiance);
    sky->block.display.draws_sky = (int)atmosphere->desc.draw_sky;
    sky->block.display.draws_haze = atmosphere->desc.draw_haze && record->view == VIEW_PICTURE;
}

cumulus_result cml_sky_prepare(cml_sky *sky, cml_gl *gl, const cml_target *target,
                               const int size[2]) {
    return sky->atmosphere ? cml_overlay_fit(&sky->atmosphere->overlay, gl, target, size)
                           : CUMULUS_OK;
}

static void bind_blanks(const cml_sky *sky, cml_gl *gl) {
    cml_gl_bind_buffer_slot(gl, GL_UNIFORM_BUFFER, UNIFORM_SLOT_SKY, sky->buffer.name);
    cml_texture_bind(gl, UNIT_AIR_DEPTH, &sky->blanks[0], CML_SAMPLER_NEAREST);
    cml_texture_bind(gl, UNIT_AIR_IRRADIANCE, &sky->blanks[1], CML_SAMPLER_NEAREST);
    cml_texture_bind(gl, UNIT_SKY_VIEW, &sky->blanks[0], CML_SAMPLER_NEAREST);
    cml_texture_bind(gl, UNIT_HAZE_COLOUR, &sky->blanks[1], CML_SAMPLER_NEAREST);
    cml_texture_bind(gl, UNIT_HAZE_EXTINCTION, &sky->blanks[1], CML_SAMPLER_NEAREST);
}

void cml_sky_update(cml_sky *sky, cml_gl *gl, const struct frame_record *record,
                    cml_scheduler *scheduler) {
    cumulus_atmosphere *atmosphere = sky->atmosphere;
    cml_texture_bind(gl, UNIT_SHAFTS, &sky->blanks[1], CML_SAMPLER_NEAREST);
    if (!atmosphere) {
        bind_blanks(sky, gl);
        return;
    }
    const cml_table_set *tables = &atmosphere->tables.in_use;
    cml_tables_advance(&atmosphere->tables, gl, scheduler);

    struct daylight_record *daylight = &sky->block.daylight;
    sky->block.air = tables->air;
    daylight->haze_per_m = cml_air_haze_for(&tables->air, atmosphere->desc.visibility);
    describe_overcast(&sky->overcast, daylight);
    if (daylight->to_body[BODY_SUN][1] < DEEP_NIGHT_SINE &&
        record->eye_altitude_m < DEEP_NIGHT_BELOW * tables->air.height_m &&
        tables->air.height_m < THIN_AIR * tables->air.radius_m) {
        daylight->irradiance[BODY_SUN][3] = 0.0F;
    }
    cml_panorama_aim(&tables->air, record->eye_altitude_m, record->to_sun, daylight);
    cml_buffer_fill(gl, &sky->buffer, UNIFORM_SLOT_SKY, &sky->block, sizeof sky->block);
    cml_tables_bind(tables, gl);
    cml_panorama_update(&atmosphere->panorama, gl, tables, daylight);
}

bool cml_sky_has_shafts(const cml_sky *sky, const struct frame_record *record) {
    return sky->atmosphere && sky->block.display.draws_haze && record->shafts_gain > 0.0F;
}

static bool hazes_geometry(const cml_sky *sky, const struct frame_record *record) {
    return sky->block.display.draws_haze && record->depth_kind != DEPTH_ABSENT;
}

bool cml_sky_is_drawn(const cml_sky *sky, const struct frame_record *record) {
    return sky->atmosphere && record->view == VIEW_PICTURE &&
           (sky->block.display.draws_sky || hazes_geometry(sky, record));
}

void cml_sky_composite(cml_sky *sky, cml_gl *gl, const struct frame_record *record,
                       const cml_texture *clouds, const cml_target *target) {
    // With no clouds the source is never read, but drivers complain of an empty sampler.
    cml_texture_bind(gl, UNIT_SOURCE, clouds ? clouds : &sky->blanks[0], CML_SAMPLER_NEAREST);
    cml_overlay_draw(&sky->atmosphere->overlay, gl, target, clouds != NULL,
                     hazes_geometry(sky, record));
}
