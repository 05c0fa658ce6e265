#include "render/stages.h"

#include "render/describe.h"
#include "render/effects.h"
#include "render/history.h"
#include "weather/shade.h"
#include "weather/shell.h"

#include <math.h>

_Static_assert(MAX_SHAFT_LAYERS >= CML_MAX_LIVE_LAYERS, "every layer casts shafts");

// The share of the budget for deferred work that a frame gets if all its passes are of low quality.
static const double LOW_QUALITY_BUDGET = 0.6;

void cml_stage_describe(cumulus_pass *pass, const cumulus_frame *frame, const cml_site *site) {
    cumulus_context *context = pass->context;
    context->renderer.frame = (cml_frame_block){
        .settings = cml_describe_settings(pass, cml_pass_choose_effort(pass).step_factor),
        .lighting =
            cml_describe_lighting(context, site, frame->exposure, (int)pass->desc.debug_view),
        .planet = cml_sky_planet(&context->sky, site),
    };
}

static cumulus_result prepare_light(const cumulus_pass *pass) {
    cumulus_context *context = pass->context;
    const cml_quality *quality = cml_pass_quality(pass);
    // For the path tracer, the cache serves only the shafts in the air, which need no solver.
    return cml_light_cache_prepare(&context->light_cache, &context->gl, &context->field,
                                   quality->is_traced ? CML_LIGHT_ESTIMATED : quality->light,
                                   context->renderer.lamps.count > 0);
}

cumulus_result cml_stage_prepare_clouds(cumulus_pass *pass, const int size[2]) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_field_trim(&context->field, gl);
    const cml_quality *quality = cml_pass_quality(pass);
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_render_resolve));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_render_composite));
    CML_TRY(prepare_light(pass));
    if (!cml_surfaces_suit(&pass->surfaces, quality, size)) {
        CML_TRY(cml_surfaces_remake(&pass->surfaces, gl, quality, size));
        pass->history_length = 0;
    }
    const bool has_volumes = context->field.volume_count > 0;
    if (quality->is_traced) {
        CML_TRY(cml_tracer_prepare(&pass->tracer, gl, size, &context->renderer.frame.target));
    } else {
        CML_TRY(cml_renderer_prepare(&context->renderer, gl, &pass->surfaces, has_volumes));
        cml_tracer_release(&pass->tracer, gl, true);
    }
    if (context->weather) {
        CML_TRY(cml_kernels_prepare(gl, cml_kernels_weather_shell_view));
    }
    return cml_effects_prepare(pass);
}

void cml_stage_list_volumes(cumulus_context *context) {
    cml_renderer *renderer = &context->renderer;
    cml_volume_table *table = &renderer->table;
    cml_volume_table_fill(table, &context->field, &renderer->latest_site, renderer->latest_time);
    if (context->weather) {
        cml_weather_shelter(context->weather, table);
    }
    renderer->frame.field = cml_describe_field(&context->field, table);
}

// The lamps take their shadows from the solver too.
static bool shows_solved_light(const cml_frame_block *frame) {
    const struct lighting_record *lighting = &frame->lighting;
    return lighting->in_scattering_gain > 0.0F || lighting->ambient_gain > 0.0F ||
           lighting->lamp_count > 0 || frame->settings.debug_view == VIEW_LIGHT_CACHE;
}

// The frame's other passes have yet to draw, so those of the frame before stand in for them.
static double frame_budget(const cumulus_context *context) {
    bool has_solver = false;
    bool is_all_low = true;
    double scale = 1.0;
    for (const cumulus_pass *pass = context->renderer.passes; pass; pass = pass->next) {
        if (pass->clock.frame > 0 && pass->clock.frame + 1 >= context->clock.frame) {
            const bool is_lit = pass->desc.kind != CUMULUS_PASS_SHADOW;
            has_solver |= is_lit;
            is_all_low &= !is_lit || pass->desc.quality == CUMULUS_QUALITY_LOW;
            scale = fmin(scale, pass->governor.budget_scale);
        }
    }
    scale *= has_solver && is_all_low ? LOW_QUALITY_BUDGET : 1.0;
    return scale * cml_frame_budget(context->field.cascade_count > 0,
                                    has_solver && shows_solved_light(&context->renderer.frame));
}

cumulus_result cml_stage_advance(cumulus_pass *pass, const cumulus_frame *frame,
                                 const cml_site *site, const cml_camera *camera,
                                 cml_weather_slice *slice) {
    cumulus_context *context = pass->context;
    cml_field *field = &context->field;
    cml_gl *gl = &context->gl;
    cml_scheduler *scheduler = &context->scheduler;
    const uint64_t revision = field->store.revision;
    if (cml_frame_clock_enter(&context->clock, &pass->clock,
                              pass->desc.kind == CUMULUS_PASS_VIEW)) {
        cml_scheduler_begin_frame(scheduler, context->clock.frame, frame_budget(context));
        cml_mesh_scratch_count_frame(&context->sources.meshes, gl);
    }
    if (context->weather) {
        cml_weather_locate(context->weather, site);
        cml_weather_advance(context->weather, field, gl, frame->time);
    }
    pass->frame_count += !slice;
    cml_meter_begin(&pass->meter, gl, slice ? CUMULUS_MEASURE_NOTHING : cml_pass_measure(pass),
                    pass->frame_count);
    cml_sources_advance(&context->sources, field, gl, frame->time);
    if (context->weather) {
        const cml_weather_view view = {pass,
                                       site,
                                       cml_lens_of(camera, frame, site),
                                       context->clock.primary == &pass->clock,
                                       camera != NULL,
                                       slice};
        cml_weather_update(context->weather, field, gl, scheduler, &view);
        context->sky.deck_map = *cml_weather_deck_map(context->weather);
    } else if (context->sky.deck_map.key != 0) {
        context->sky.deck_map = (cml_deck_map){0};
    }
    context->sky.weather_haze_per_m = cml_weather_haze_per_m(context->weather);
    const cml_edit_moment moment = {frame->time, site, camera && camera->is_orthographic,
                                    cml_pass_quality(pass)->light == CML_LIGHT_EXACT};
    cumulus_result edited =
        cml_edits_update(&context->edits, field, gl, scheduler, &context->space, &moment);
    if (edited == CUMULUS_OK && field->store.revision != revision) {
        edited = prepare_light(pass);
    }
    if (edited != CUMULUS_OK) {
        cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COUNT);
        return edited;
    }
    for (int i = 0; i < field->volume_count; i++) {
        field->volumes[i]->drawn_time = frame->time;
    }
    context->renderer.latest_site = *site;
    context->renderer.latest_time = frame->time;
    cml_stage_list_volumes(context);
    return CUMULUS_OK;
}

cml_shown cml_stage_aim(const cumulus_pass *pass, const cumulus_frame *frame,
                        const cml_camera *camera) {
    cml_renderer *renderer = &pass->context->renderer;
    const cml_sky *sky = &pass->context->sky;
    const int block_side = pass->governor.now.block_side;
    cml_frame_block *block = &renderer->frame;
    const cml_camera level_camera = cml_camera_in(camera, &renderer->latest_site);
    block->camera = cml_camera_record(&level_camera, frame);
    block->ray_grid = cml_ray_grid(block_side, pass->history_length);
    block->reprojection = cml_history_reprojection(pass, camera);
    cml_effects_aim(pass, frame, &level_camera);
    const cml_billboard_frame billboard_frame = {
        &level_camera, &pass->context->space, &renderer->latest_site,
        block,         frame->time,           pass->previous_time};
    const cml_overcast overcast = cml_deck_over_eye(&sky->deck_map);
    const bool has_billboards =
        !cml_pass_quality(pass)->is_traced &&
        cml_billboard_sets_describe(&renderer->billboards, &billboard_frame, &overcast);
    const cumulus_weather *weather = pass->context->weather;
    renderer->shows_shells = weather && cml_shells_are_in_sight(weather, &renderer->latest_site,
                                                                camera->is_orthographic);
    if (cml_history_view_volumes(pass, camera, frame->time, &renderer->table) ||
        renderer->shows_shells) {
        return CML_SHOWS_VOLUMES;
    }
    return has_billboards ? CML_SHOWS_BILLBOARDS : CML_SHOWS_NO_CLOUD;
}

cml_shared_sets cml_stage_shared_sets(const cumulus_context *context, const cml_target *target) {
    return (cml_shared_sets){
        .frame = cml_frame_resources_of(&context->renderer, target),
        .field = cml_field_resources_of(&context->field),
        .light = cml_light_resources_of(&context->light_cache),
        .sky = cml_sky_resources_of(&context->sky),
    };
}

void cml_stage_upload(cumulus_context *context) {
    cml_field_provide_noise(&context->field, &context->gl);
    cml_renderer_upload(&context->renderer, &context->gl);
}

int cml_stage_light(cumulus_pass *pass, const cml_shared_sets *shared, bool is_sliced) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_renderer *renderer = &context->renderer;
    const cml_light_grade grade = pass->surfaces.quality->light;
    const int steps_left = cml_light_cache_plan(
        &context->light_cache, &context->scheduler, &renderer->table, &context->field,
        &renderer->lamps, pass, cml_vector_of(renderer->to_key),
        is_sliced && grade == CML_LIGHT_SOLVED ? CML_LIGHT_SLICED : grade,
        !pass->surfaces.quality->is_traced && shows_solved_light(&renderer->frame));
    cml_stage_upload(context);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_LIGHT);
    cml_light_cache_update(&context->light_cache, gl, shared, &renderer->table);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_SKY);
    cml_sky_update(&context->sky, gl, &renderer->frame, &context->scheduler);
    cml_effects_survey(pass, shared);
    return steps_left;
}

static void draw_shells(const cumulus_pass *pass, const cml_shared_sets *shared,
                        const cml_texture *deep_image) {
    cumulus_context *context = pass->context;
    const cml_texture *textures = pass->surfaces.textures;
    const cml_shell_images images = {&textures[CML_SURFACE_FAR_LAYER],
                                     &textures[CML_SURFACE_AUXILIARY], deep_image,
                                     pass->surfaces.quality->is_traced};
    // The views of the field show only what is stored.
    if (context->weather && context->renderer.frame.settings.debug_view < VIEW_DISTANCE) {
        cml_shells_draw(context->weather, &context->gl, shared, &context->sky,
                        &context->renderer.latest_site, &context->renderer.frame, &images);
    }
}

static const cml_texture *trace_clouds(cumulus_pass *pass, const cml_shared_sets *shared,
                                       const cml_texture *deep_image) {
    cumulus_context *context = pass->context;
    const cml_renderer *renderer = &context->renderer;
    const cml_traced_scene scene = {&renderer->frame, &renderer->table, &context->lights,
                                    &renderer->lamps, &context->sky};
    const cml_texture *clouds = &pass->surfaces.textures[CML_SURFACE_FAR_LAYER];
    cml_tracer_add_paths(&pass->tracer, &context->gl, shared, &scene,
                         (int)pass->desc.paths_per_frame);
    cml_meter_advance_to(&pass->meter, &context->gl, CML_STAGE_RESOLVE);
    cml_tracer_develop(&pass->tracer, &context->gl, shared, clouds, deep_image);
    draw_shells(pass, shared, deep_image);
    return clouds;
}

const cml_texture *cml_stage_draw_clouds(cumulus_pass *pass, const cml_shared_sets *shared,
                                         cml_shown shown) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_renderer *renderer = &context->renderer;
    cml_effects_fill_froxels(pass, shared);
    if (shown == CML_SHOWS_NO_CLOUD) {
        return &cml_no_texture;
    }
    const cml_texture *deep_image = cml_effects_deep_image(pass);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_MARCH);
    if (shown == CML_SHOWS_BILLBOARDS) {
        return cml_renderer_draw_billboards(renderer, gl, shared, &pass->surfaces, deep_image);
    }
    if (pass->surfaces.quality->is_traced) {
        return trace_clouds(pass, shared, deep_image);
    }
    cml_renderer_march(renderer, gl, shared, &pass->surfaces);
    cml_renderer_shade(renderer, gl, shared, &pass->surfaces, deep_image);
    draw_shells(pass, shared, deep_image);
    if (!pass->surfaces.quality->has_history) {
        return &pass->surfaces.textures[CML_SURFACE_FAR_LAYER];
    }
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_RESOLVE);
    return cml_renderer_resolve(renderer, gl, shared, &pass->surfaces);
}
