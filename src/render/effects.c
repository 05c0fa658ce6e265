#include "render/effects.h"

#include "core/check.h"
#include "gl/target.h"

#include <math.h>
#include <stdio.h>

// From higher up than this, precipitation is hidden by its own clouds.
static const double HIGHEST_EYE_M = 40e3;

static cumulus_result read_host_map(cumulus_context *context, const char *name, uint32_t texture,
                                    const double from_host[16], cml_host_map *map) {
    *map = (cml_host_map){0};
    if (!texture) {
        return CUMULUS_OK;
    }
    char field[64];
    (void)snprintf(field, sizeof field, "cumulus_frame.%s_from_world", name);
    CML_TRY(cml_check_affine(&context->hooks, field, from_host));
    map->map_from_world =
        cml_matrix_product(cml_affine_of(from_host), context->space.host_from_world);
    (void)snprintf(field, sizeof field, "%s_texture", name);
    return cml_target_check_map(&context->gl, field, texture, &map->texture);
}

static bool is_picture(const cumulus_pass *pass) {
    return pass->context->weather && pass->desc.debug_view == CUMULUS_DEBUG_NONE;
}

// A flash would stay in a face of the environment until that is drawn again.
static bool may_show_lightning(const cumulus_pass *pass) {
    return is_picture(pass) && cml_lightning_is_possible(pass->context->weather) &&
           (pass->desc.kind == CUMULUS_PASS_VIEW || pass->desc.faces_per_frame == CUBE_FACES);
}

static bool may_show_particles(const cumulus_pass *pass) {
    return is_picture(pass) && pass->context->sky.may_precipitate &&
           pass->desc.kind == CUMULUS_PASS_VIEW && pass->desc.draw_particles;
}

cumulus_result cml_effects_describe(const cumulus_pass *pass, const cumulus_frame *frame,
                                    const cml_site *site) {
    cumulus_context *context = pass->context;
    cml_overlay_view *overlay = &context->renderer.overlay;
    *overlay = (cml_overlay_view){.time = frame->time};
    CML_TRY(read_host_map(context, "terrain_shadow", frame->terrain_shadow_texture,
                          frame->terrain_shadow_from_world, &context->sky.terrain.shadow_map));
    if (pass->desc.kind == CUMULUS_PASS_VIEW) {
        CML_TRY(read_host_map(context, "shelter", frame->shelter_texture, frame->shelter_from_world,
                              &overlay->shelter));
    }
    context->sky.may_precipitate = cml_precipitation_is_possible(context->weather);
    if (may_show_lightning(pass)) {
        cml_weather_locate(context->weather, site);
        const cml_lightning_scene scene = cml_context_lightning(context);
        overlay->flashes =
            cml_flashes_at(&scene, site, frame->time,
                           fmin(frame->exposure * cml_sky_light_unit(&context->sky), 1e15));
    }
    return CUMULUS_OK;
}

static cumulus_result prepare_froxels(cumulus_context *context) {
    cml_sky *sky = &context->sky;
    const cml_renderer *renderer = &context->renderer;
    const bool has_lamps = renderer->lamps.count > 0;
    const bool has_subjects =
        context->field.volume_count > 0 || has_lamps || cml_terrain_casts_shadow(&sky->terrain);
    if (!has_subjects || !cml_sky_has_shafts(sky, &renderer->frame)) {
        return CUMULUS_OK;
    }
    if (sky->may_precipitate) {
        CML_TRY(cml_kernel_prepare(&context->gl, &cml_kernel_weather_precipitation_shafts));
    }
    return cml_shafts_prepare(&sky->atmosphere->shafts, &context->gl, has_lamps,
                              sky->may_precipitate);
}

cumulus_result cml_effects_prepare(const cumulus_pass *pass) {
    cumulus_context *context = pass->context;
    CML_TRY(cml_terrain_prepare(&context->sky.terrain, &context->gl));
    CML_TRY(prepare_froxels(context));
    if (!context->weather) {
        return CUMULUS_OK;
    }
    CML_TRY(cml_precipitation_prepare(context->weather, &context->gl));
    return cml_overlay_prepare(&context->weather->overlay, &context->gl, pass->surfaces.capacity,
                               pass->surfaces.textures[CML_SURFACE_FAR_LAYER].size,
                               may_show_particles(pass), may_show_lightning(pass));
}

// Over the eye; -INFINITY if none is in sight.
static double precipitation_top_m(const cumulus_context *context) {
    const double altitude_m = context->renderer.latest_site.altitude_m;
    return altitude_m < HIGHEST_EYE_M ? cml_precipitation_top_m(context->weather) - altitude_m
                                      : -INFINITY;
}

void cml_effects_aim(const cumulus_pass *pass, const cumulus_frame *frame,
                     const cml_camera *camera) {
    cumulus_context *context = pass->context;
    cml_renderer *renderer = &context->renderer;
    cml_frame_block *block = &renderer->frame;
    const cml_sky *sky = &context->sky;
    if (cml_sky_has_shafts(sky, block)) {
        const cml_shaft_subjects subjects = {&renderer->table, &renderer->lamps,
                                             cml_terrain_top_m(&sky->terrain) -
                                                 renderer->latest_site.altitude_m,
                                             precipitation_top_m(context)};
        // An environment's face has several rays for each of its texels.
        const bool is_face = pass->desc.kind == CUMULUS_PASS_ENVIRONMENT;
        block->shaft_grid = cml_shaft_grid(&sky->atmosphere->shafts, &subjects, camera->size,
                                           is_face ? FACE_RAYS : block->ray_grid.block_side);
    }
    cml_overlay_view *overlay = &renderer->overlay;
    overlay->camera = *camera;
    overlay->has_particles = may_show_particles(pass) && !camera->is_orthographic &&
                             !isinf(precipitation_top_m(context)) &&
                             cml_precipitation_may_reach(context->weather, &renderer->latest_site);
    if (overlay->has_particles) {
        // A clock that barely moves would make any move of the eye a blur.
        const double elapsed_s = frame->time - pass->previous_time;
        overlay->eye_velocity = cml_vector_scaled(cml_vector_of(block->reprojection.eye_travel),
                                                  elapsed_s > 1e-4 ? 1.0 / elapsed_s : 0.0);
        overlay->seed = context->weather->desc.seed;
    }
}

void cml_effects_survey(const cumulus_pass *pass, const cml_shared_sets *shared) {
    cumulus_context *context = pass->context;
    const cml_renderer *renderer = &context->renderer;
    cml_terrain_update(&context->sky.terrain, &context->gl, &shared->frame, &context->space,
                       &renderer->latest_site, renderer->frame.lighting.to_sun);
    context->sky.precipitation_key = cml_precipitation_key(context->weather);
    if (!isinf(precipitation_top_m(context))) {
        cml_precipitation_survey(context->weather, &context->gl, shared, &renderer->latest_site);
    }
}

void cml_effects_fill_froxels(const cumulus_pass *pass, const cml_shared_sets *shared) {
    cumulus_context *context = pass->context;
    const cml_frame_block *frame = &context->renderer.frame;
    if (frame->shaft_grid.size[0] == 0) {
        return;
    }
    const cml_texture *shafts = &context->sky.atmosphere->shafts;
    cml_shafts_update(shafts, &context->gl, shared, &frame->shaft_grid,
                      frame->lighting.lamp_count > 0);
    if (frame->shaft_grid.has_precipitation) {
        cml_precipitation_fill_froxels(&context->weather->precipitation, &context->gl, shared,
                                       shafts, frame->shaft_grid.size);
    }
}

const cml_texture *cml_effects_deep_image(const cumulus_pass *pass) {
    const cumulus_context *context = pass->context;
    if (!context->renderer.frame.target.keeps_deep_image) {
        return &cml_no_texture;
    }
    if (pass->desc.kind == CUMULUS_PASS_VIEW && pass->desc.keep_textures) {
        return &pass->outputs.textures[CML_OUTPUT_DEEP];
    }
    return pass->motion.is_wanted ? &pass->motion.own[CML_MOTION_DEEP]
                                  : &context->weather->overlay.textures[CML_OVERLAY_DEEP];
}

const cml_texture *cml_effects_overlay(const cumulus_pass *pass, const cml_shared_sets *shared,
                                       const cml_texture *clouds, bool is_near_side) {
    cumulus_context *context = pass->context;
    const cml_renderer *renderer = &context->renderer;
    const cml_overlay_view *view = &renderer->overlay;
    if (is_near_side ? view->flashes.count == 0 : !cml_overlay_is_shown(view)) {
        return clouds;
    }
    cml_overlay *overlay = &context->weather->overlay;
    if (!is_near_side) {
        cml_overlay_draw(overlay, &context->gl, shared, view, &renderer->table,
                         &context->weather->precipitation,
                         clouds->name ? cml_effects_deep_image(pass) : &cml_no_texture,
                         renderer->frame.ray_grid.block_side);
    }
    return cml_overlay_apply(overlay, &context->gl, shared, view, clouds, !is_near_side);
}
