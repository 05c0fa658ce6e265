#include "render/describe.h"

#include "render/context.h"

#include <cglm/ivec4.h>
#include <cglm/vec3.h>

_Static_assert(VIEW_DIRECT == CUMULUS_DEBUG_DIRECT && VIEW_DISTANCE == CUMULUS_DEBUG_DISTANCE &&
                   VIEW_LIGHT_CACHE == CUMULUS_DEBUG_LIGHT_CACHE,
               "the kernels number the debug views as the API does");

// A history cannot be rescaled by more: it was clipped, or has too few bits left.
static const float MAX_EXPOSURE_CHANGE = 16.0F;
// More than a move of the origin rounds it by.
static const double STILL_EYE_M = 1e-3;

// Radians. A history that was lit from further off is forgotten.
static const double MAX_SUN_TURN = 0.05;

// A lamp that moves this share of its distance in a frame has leapt.
static const double LAMP_LEAP = 0.01;

// The detail moves with the wind and the shape under it does not, so the picture does in part.
static const double WIND_SHARE = 0.6;

static void expose(const float colour[3], float exposure, float exposed[3]) {
    glm_vec3_scale((vec3){colour[0], colour[1], colour[2]}, exposure, exposed);
}

void cml_describe_settings(const cumulus_pass *pass, cml_effort effort, const cumulus_frame *frame,
                           struct frame_record *record) {
    const cml_quality *quality = cml_pass_quality(pass);
    *record = (struct frame_record){
        .step_scale = quality->step_scale * effort.step_factor,
        .opaque_below = quality->opaque_below,
        .rash_cells = quality->rash_cells,
        .block_side = effort.block_side,
        .is_skipping = quality->may_skip && pass->desc.skipping,
        .uses_light_cache = (int)pass->desc.light_cache,
        .view = (int)pass->desc.debug_view,
        .is_counting = pass->desc.measure == CUMULUS_MEASURE_WORK,
        .shadows_every_lamp = quality->light == CML_LIGHT_EXACT,
        .exposure = frame->exposure,
    };
}

void cml_describe_target(const cumulus_pass *pass, const cumulus_frame *frame,
                         const cml_target *target, struct frame_record *record) {
    record->keeps_parts = (int)pass->desc.keep_textures;
    record->depth_samples = target->depth_samples;
    if (target->depth_samples == 0) {
        record->depth_corner[0] = target->viewport[0];
        record->depth_corner[1] = target->viewport[1];
    }
    const cumulus_atmosphere *atmosphere = pass->context->sky.atmosphere;
    const bool is_picture = record->view == VIEW_PICTURE;
    record->shows_discs = is_picture && atmosphere && atmosphere->desc.draw_sky;
    // Our sky replaces every pixel that has no geometry, and 8 bits hold nothing above white.
    const cml_target_image *image = &target->image;
    record->shows_host_colour = is_picture && (!record->shows_discs || frame->depth_texture) &&
                                image->texture && image->level == 0 && image->format != GL_RGBA8;
    if (frame->tone_map) {
        record->output_kind = target->encodes_srgb ? OUTPUT_TONE_MAPPED : OUTPUT_TONE_MAPPED_SRGB;
    }
}

// A debug view shows one term, or none.
static float gain_in_view(float gain, int view, int own_view) {
    return view == VIEW_PICTURE || view == own_view ? gain : 0.0F;
}

void cml_describe_lights(const cml_lights *lights, const cml_space *space, cml_vector eye,
                         bool has_atmosphere, cml_lamp_table *lamps, struct frame_record *record) {
    const cumulus_light *key = has_atmosphere ? NULL : cml_lights_brightest(lights);
    cml_vector_store(key ? cml_space_direction(space, key->desc.to_light) : (cml_vector){{0, 1, 0}},
                     record->to_sun);
    if (key) {
        expose(key->desc.irradiance, record->exposure, record->sun_irradiance);
    }
    cml_lamp_table_fill(lamps, lights, key, space, eye);
    record->lamp_count = lamps->count;
    for (int i = 0; i < lamps->count; i++) {
        // Cloud carries a lamp's light somewhat beyond its range.
        struct lamp_record *lamp = &lamps->records[i];
        record->lamp_reach_m =
            fmaxf(record->lamp_reach_m, glm_vec3_norm(lamp->position) + 2.0F * lamp->range_m);
    }
    expose(lights->ambient.sky, record->exposure, record->sky);
    expose(lights->ambient.ground, record->exposure, record->ground);

    const cumulus_gains *gains = &lights->gains;
    record->direct_gain = gain_in_view(gains->direct, record->view, VIEW_DIRECT);
    record->in_scattering_gain =
        gain_in_view(gains->in_scattering, record->view, VIEW_IN_SCATTERING);
    record->ambient_gain = gain_in_view(gains->ambient, record->view, VIEW_AMBIENT);
    record->shafts_gain = gain_in_view(gains->shafts, record->view, VIEW_PICTURE);
}

cml_lighting cml_lighting_of(const cml_lights *lights, const struct frame_record *record) {
    cml_lighting lighting = {.leapt = lights->leapt};
    for (int i = 0; i < 3; i++) {
        lighting.to_sun[i] = record->to_sun[i];
        lighting.irradiance[i] =
            record->exposure > 0.0F ? record->sun_irradiance[i] / record->exposure : 0.0F;
    }
    return lighting;
}

void cml_describe_leap(const cumulus_pass *pass, const cml_lights *lights,
                       const cml_lamp_table *lamps, struct frame_record *record) {
    const cml_lighting *before = &pass->previous_light;
    const cml_lighting now = cml_lighting_of(lights, record);
    record->is_light_leaping =
        now.leapt != before->leapt || cml_colour_leaps(before->irradiance, now.irradiance);
    for (int i = 0; i < lamps->count; i++) {
        const double distance_m = cml_vector_length(cml_vector_of(lamps->records[i].position));
        record->is_light_leaping |=
            cml_lamp_displacement(lamps, i, &pass->previous_lamps) > LAMP_LEAP * distance_m;
    }
}

static float history_scale(const cumulus_pass *pass, const cumulus_frame *frame,
                           const struct frame_record *record) {
    const cml_vector sun_turn = cml_vector_difference(cml_vector_of(record->to_sun),
                                                      cml_vector_of(pass->previous_light.to_sun));
    if (pass->history_length == 0 || cml_vector_length(sun_turn) > MAX_SUN_TURN) {
        return 0.0F;
    }
    if (pass->desc.debug_view >= CUMULUS_DEBUG_DISTANCE ||
        frame->exposure == pass->previous_exposure) {
        return 1.0F;
    }
    const bool is_close = frame->exposure < pass->previous_exposure * MAX_EXPOSURE_CHANGE &&
                          pass->previous_exposure < frame->exposure * MAX_EXPOSURE_CHANGE;
    return is_close ? frame->exposure / pass->previous_exposure : 0.0F;
}

// Where the features of a volume were in the previous frame.
static cml_matrix previous_from_world(const cumulus_pass *pass, const cumulus_volume *volume,
                                      cml_vector eye, double time) {
    const double blown = WIND_SHARE * volume->desc.detail * (pass->previous_time - time);
    const cml_matrix upwind = cml_translation(cml_vector_scaled(volume->wind, blown));
    const cml_placement *before = &pass->previous_placements[volume->id];
    if (before->created != volume->created ||
        cml_matrix_equals(before->world_from_local, volume->world_from_local)) {
        return upwind;
    }
    const cml_matrix to_eye = cml_translation(cml_vector_scaled(eye, -1.0));
    const cml_matrix moved = cml_matrix_product(
        cml_matrix_product(to_eye, before->world_from_local),
        cml_affine_inverse(cml_matrix_product(to_eye, volume->world_from_local)));
    return cml_matrix_product(moved, upwind);
}

bool cml_describe_view(const cumulus_pass *pass, const cumulus_frame *frame,
                       const cml_camera *camera, cml_volume_table *table,
                       struct frame_record *record) {
    cml_camera_describe(camera, frame, record);
    cml_camera_describe_previous(camera, pass->history_length ? &pass->previous_camera : camera,
                                 record);
    cml_quality_schedule(record->block_side, pass->history_length, record->ray_pixel,
                         &record->jitter_phase);
    const cml_camera *before = &pass->previous_camera;
    record->is_camera_moving = pass->history_length > 0 &&
                               (cml_vector_distance(camera->eye, before->eye) > STILL_EYE_M ||
                                !cml_matrix_equals(camera->clip_from_eye, before->clip_from_eye));
    record->history_scale = history_scale(pass, frame, record);

    bool is_any_on_screen = false;
    for (int i = 0; i < table->count; i++) {
        const cumulus_volume *volume = table->volumes[i];
        struct volume_record *entry = &table->records[i];
        const uint32_t *cells = volume->content.cells;
        cml_camera_bound_box(camera, volume->world_from_cells, (cml_vector){{-0.5, -0.5, -0.5}},
                             (cml_vector){{cells[0] + 0.5, cells[1] + 0.5, cells[2] + 0.5}},
                             entry->screen_bounds);
        if (entry->family) {
            glm_ivec4_copy((ivec4){0, 0, camera->size[0], camera->size[1]}, entry->screen_bounds);
        }
        cml_matrix_store_rows(previous_from_world(pass, volume, camera->eye, frame->time), 3,
                              entry->previous_from_world);
        is_any_on_screen = is_any_on_screen || cml_record_is_on_screen(entry);
    }
    return is_any_on_screen;
}
