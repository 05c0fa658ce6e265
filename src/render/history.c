#include "render/history.h"

// History is dropped if the exposure changes by a larger factor: it was clipped, or lost precision.
static const float MAX_EXPOSURE_CHANGE = 16.0F;
// An eye that moves less is still. A move of the origin rounds its position by less than this.
static const double STILL_EYE_M = 1e-3;
// A history is dropped if the key light has turned by more than this many radians.
static const double MAX_SUN_TURN = 0.05;
// A lamp has jumped if it moves by this share of its distance in one frame.
static const double LAMP_JUMP = 0.01;
// The detail moves with the wind and the shape under it does not, so the picture moves by this
// share of the wind.
static const double WIND_SHARE = 0.6;

static cml_lighting lighting_of(const cumulus_context *context) {
    const struct lighting_record *record = &context->renderer.frame.lighting;
    cml_lighting lighting = {.jumped = context->lights.jumped};
    for (int i = 0; i < 3; i++) {
        lighting.to_sun[i] = context->renderer.to_key[i];
        lighting.irradiance[i] =
            record->exposure > 0.0F ? record->sun_irradiance[i] / record->exposure : 0.0F;
    }
    return lighting;
}

static bool has_light_jumped(const cumulus_pass *pass) {
    const cml_lamp_table *lamps = &pass->context->renderer.lamps;
    const cml_lighting *before = &pass->previous_light;
    const cml_lighting now = lighting_of(pass->context);
    bool has_jumped =
        now.jumped != before->jumped || cml_colour_jumps(before->irradiance, now.irradiance);
    for (int i = 0; i < lamps->count; i++) {
        const double distance_m = cml_vector_length(cml_vector_of(lamps->records[i].position));
        has_jumped |=
            cml_lamp_displacement(lamps, i, &pass->previous_lamps) > LAMP_JUMP * distance_m;
    }
    return has_jumped;
}

static float history_scale(const cumulus_pass *pass) {
    const struct lighting_record *lighting = &pass->context->renderer.frame.lighting;
    const double sun_turn = cml_vector_distance(cml_vector_of(pass->context->renderer.to_key),
                                                cml_vector_of(pass->previous_light.to_sun));
    if (pass->history_length == 0 || sun_turn > MAX_SUN_TURN) {
        return 0.0F;
    }
    const float now = lighting->exposure;
    const float before = pass->previous_exposure;
    if (pass->desc.debug_view >= CUMULUS_DEBUG_DISTANCE || now == before) {
        return 1.0F;
    }
    const bool is_close = now < before * MAX_EXPOSURE_CHANGE && before < now * MAX_EXPOSURE_CHANGE;
    return is_close ? now / before : 0.0F;
}

struct reprojection_record cml_history_reprojection(const cumulus_pass *pass,
                                                    const cml_camera *camera) {
    const cml_site *site = &pass->context->renderer.latest_site;
    const cml_camera *before = pass->history_length > 0 ? &pass->previous_camera : camera;
    const cml_vector travel = cml_vector_difference(camera->eye, before->eye);
    struct reprojection_record record = {
        .history_scale = history_scale(pass),
        .previous_size = {CML_XY(before->size)},
        .is_camera_moving = cml_vector_length(travel) > STILL_EYE_M ||
                            !cml_matrix_equals(camera->clip_from_eye, before->clip_from_eye),
        .has_light_jumped = has_light_jumped(pass),
    };
    for (int axis = 0; axis < 2; axis++) {
        const cml_surfaces *surfaces = &pass->surfaces;
        record.history_texel[axis] = 1.0F / (float)surfaces->capacity[axis];
        record.ray_texel[axis] = 1.0F / (float)surfaces->textures[CML_SURFACE_FAR_LAYER].size[axis];
    }
    cml_matrix_store_rows(cml_matrix_product(cml_camera_pixels_from(before, camera->eye),
                                             cml_affine_linear_part(site->world_from_eye)),
                          3, record.previous_rows);
    cml_vector_store(cml_affine_direction(site->eye_from_world, travel), record.eye_travel);
    return record;
}

// Where the features of a volume were in the previous frame.
static cml_matrix previous_from_world(const cumulus_pass *pass, const cumulus_volume *volume,
                                      const cml_site *site, double time) {
    const double blown = WIND_SHARE * volume->desc.detail * (pass->previous_time - time);
    const cml_matrix to_eye = site->eye_from_world;
    const cml_matrix upwind =
        cml_translation(cml_vector_scaled(cml_affine_direction(to_eye, volume->wind), blown));
    const cml_placement *before = &pass->previous_placements[volume->id];
    if (before->created != volume->created ||
        cml_matrix_equals(before->world_from_local, volume->world_from_local)) {
        return upwind;
    }
    const cml_matrix moved = cml_matrix_product(
        cml_matrix_product(to_eye, before->world_from_local),
        cml_affine_inverse(cml_matrix_product(to_eye, volume->world_from_local)));
    return cml_matrix_product(moved, upwind);
}

bool cml_history_view_volumes(const cumulus_pass *pass, const cml_camera *camera, double time,
                              cml_volume_table *table) {
    bool is_any_on_screen = false;
    for (int i = 0; i < table->count; i++) {
        const cumulus_volume *volume = table->volumes[i];
        const uint32_t *cells = volume->content.cells;
        // Weather curves with the planet, so its box says nothing of where it shows.
        struct volume_view_record view = {.screen_bounds = {0, 0, CML_XY(camera->size)}};
        if (!volume->ring.family) {
            cml_camera_bound_box(camera, volume->world_from_cells, (cml_vector){{-0.5, -0.5, -0.5}},
                                 (cml_vector){{cells[0] + 0.5, cells[1] + 0.5, cells[2] + 0.5}},
                                 view.screen_bounds);
        }
        cml_matrix_store_rows(previous_from_world(pass, volume, &table->site, time), 3,
                              view.previous_from_world);
        table->records[i].view = view;
        is_any_on_screen = is_any_on_screen || cml_record_is_on_screen(&table->records[i]);
    }
    return is_any_on_screen;
}

void cml_history_view_all_round(cml_volume_table *table) {
    for (int i = 0; i < table->count; i++) {
        table->records[i].view = (struct volume_view_record){.screen_bounds = {0, 0, 1, 1}};
    }
}

void cml_history_remember(cumulus_pass *pass, const cml_camera *camera, double time) {
    const cumulus_context *context = pass->context;
    for (int i = 0; i < context->field.volume_count; i++) {
        const cumulus_volume *volume = context->field.volumes[i];
        pass->previous_placements[volume->id] =
            (cml_placement){volume->created, volume->world_from_local};
    }
    pass->previous_camera = *camera;
    pass->previous_light = lighting_of(context);
    cml_lamps_remember(&context->renderer.lamps, &pass->previous_lamps);
    pass->previous_time = time;
    pass->previous_exposure = context->renderer.frame.lighting.exposure;
}
