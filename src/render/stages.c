#include "render/stages.h"

#include "core/bindings.h"
#include "render/describe.h"

#include <math.h>

void cml_stage_describe(cumulus_pass *pass, const cumulus_frame *frame, cml_vector eye) {
    cumulus_context *context = pass->context;
    struct frame_record *record = &context->renderer.frame;
    cml_lamp_table *lamps = &context->renderer.lamps;
    cml_describe_settings(pass, cml_pass_choose_effort(pass), frame, record);
    cml_describe_lights(&context->lights, &context->space, eye, context->sky.atmosphere != NULL,
                        lamps, record);
    cml_sky_describe(&context->sky, &context->space, eye, frame->exposure, record);
    cml_describe_leap(pass, &context->lights, lamps, record);
}

cumulus_result cml_stage_prepare_clouds(cumulus_pass *pass, const int size[2]) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    const bool has_lamps = context->renderer.lamps.count > 0;
    cml_field_trim(&context->field, gl);
    const cml_quality *quality = cml_pass_quality(pass);
    CML_TRY(cml_light_cache_prepare(&context->light_cache, gl, &context->field, quality->light,
                                    has_lamps));
    if (!cml_surfaces_suit(&pass->surfaces, quality, size)) {
        CML_TRY(cml_surfaces_remake(&pass->surfaces, gl, quality, size));
        pass->history_length = 0;
    }
    const bool has_volumes = context->field.volume_count > 0;
    CML_TRY(cml_renderer_prepare(&context->renderer, gl, &pass->surfaces, has_volumes));
    const bool has_subjects = has_volumes || has_lamps;
    if (has_subjects && cml_sky_has_shafts(&context->sky, &context->renderer.frame)) {
        CML_TRY(cml_shafts_prepare(&context->sky.atmosphere->shafts, gl, has_lamps));
    }
    return CUMULUS_OK;
}

void cml_stage_list_volumes(cumulus_context *context) {
    cml_renderer *renderer = &context->renderer;
    struct frame_record *record = &renderer->frame;
    cml_volume_table *table = &renderer->table;
    cml_volume_table_fill(table, &context->field, renderer->latest_eye, renderer->latest_time,
                          cml_sky_planet_radius(&context->sky));
    if (context->weather) {
        cml_weather_shelter(context->weather, table);
    }
    for (int axis = 0; axis < 3; axis++) {
        record->atlas_size[axis] = (float)context->field.atlas.size[axis];
    }
    record->volume_count = table->count;
    record->placed_count = table->placed_count;
}

// The lamps take their shadows from the solver too.
static bool shows_solved_light(const struct frame_record *record) {
    return record->in_scattering_gain > 0.0F || record->ambient_gain > 0.0F ||
           record->lamp_count > 0 || record->view == VIEW_LIGHT_CACHE;
}

// The frame's other passes have yet to draw, so those of the frame before stand in for them.
static double frame_budget(const cumulus_context *context) {
    bool has_solver = false;
    double scale = 1.0;
    for (const cumulus_pass *pass = context->renderer.passes; pass; pass = pass->next) {
        if (pass->clock.frame > 0 && pass->clock.frame + 1 >= context->clock.frame) {
            has_solver |= pass->desc.kind != CUMULUS_PASS_SHADOW &&
                          cml_pass_quality(pass)->light != CML_LIGHT_ESTIMATED;
            scale = fmin(scale, pass->governor.budget_scale);
        }
    }
    return scale * cml_frame_budget(context->field.cascade_count > 0,
                                    has_solver && shows_solved_light(&context->renderer.frame));
}

cumulus_result cml_stage_advance(cumulus_pass *pass, const cumulus_frame *frame, cml_vector eye,
                                 bool is_orthographic) {
    cumulus_context *context = pass->context;
    cml_field *field = &context->field;
    cml_gl *gl = &context->gl;
    cml_scheduler *scheduler = &context->scheduler;
    if (cml_frame_clock_enter(&context->clock, &pass->clock,
                              pass->desc.kind == CUMULUS_PASS_VIEW)) {
        cml_scheduler_begin_frame(scheduler, context->clock.frame, frame_budget(context));
        cml_mesh_bench_age(&context->sources.meshes, gl);
    }
    // The last frame's draws, and the host's since, must be done with what this one's kernels
    // write.
    cml_kernels_finish(gl);
    if (context->weather) {
        cml_weather_advance(context->weather, field, gl, frame->time);
    }
    pass->frame_count++;
    cml_meter_begin(&pass->meter, gl, cml_pass_measure(pass), pass->frame_count);
    cml_sources_advance(&context->sources, field, gl, frame->time);
    context->sky.overcast = (cml_overcast){0};
    if (context->weather) {
        cml_weather_update(context->weather, field, gl, scheduler, eye,
                           context->clock.primary == &pass->clock);
        context->sky.overcast = cml_weather_overcast(context->weather);
    }
    const cml_edit_moment moment = {frame->time, eye, is_orthographic,
                                    cml_pass_quality(pass)->light == CML_LIGHT_EXACT};
    const cumulus_result edited =
        cml_edits_update(&context->edits, field, gl, scheduler, &context->space, &moment);
    if (edited != CUMULUS_OK) {
        cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COUNT);
        return edited;
    }
    for (int i = 0; i < field->volume_count; i++) {
        field->volumes[i]->drawn_time = frame->time;
    }
    context->renderer.latest_eye = eye;
    context->renderer.latest_time = frame->time;
    cml_stage_list_volumes(context);
    return CUMULUS_OK;
}

cml_shown cml_stage_aim(const cumulus_pass *pass, const cumulus_frame *frame,
                        const cml_camera *camera) {
    cml_renderer *renderer = &pass->context->renderer;
    const cml_sky *sky = &pass->context->sky;
    struct frame_record *record = &renderer->frame;
    const bool has_volumes = cml_describe_view(pass, frame, camera, &renderer->table, record);
    const cml_outlook outlook = {camera, record, frame->time, pass->previous_time};
    const bool has_billboards =
        cml_billboard_sets_describe(&renderer->billboards, &outlook, &sky->overcast);
    if (cml_sky_has_shafts(sky, record)) {
        cml_shafts_aim(&renderer->table, &renderer->lamps, record);
    }
    if (has_volumes) {
        return CML_SHOWS_VOLUMES;
    }
    return has_billboards ? CML_SHOWS_BILLBOARDS : CML_SHOWS_NO_CLOUD;
}

void cml_stage_bind_field(cumulus_context *context) {
    cml_field_provide_noise(&context->field, &context->gl);
    cml_renderer_upload(&context->renderer, &context->gl);
    cml_field_bind(&context->field, &context->gl);
}

void cml_stage_light(cumulus_pass *pass) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_renderer *renderer = &context->renderer;
    cml_light_cache_plan(&context->light_cache, &context->scheduler, &renderer->table,
                         &context->field, &renderer->lamps, cml_vector_of(renderer->frame.to_sun),
                         pass->surfaces.quality->light, shows_solved_light(&renderer->frame));
    cml_stage_bind_field(context);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_LIGHT);
    cml_light_cache_update(&context->light_cache, gl, &renderer->table,
                           &context->field.noise.textures[CML_NOISE_DETAIL]);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_SKY);
    cml_sky_update(&context->sky, gl, &renderer->frame, &context->scheduler);
}

const cml_texture *cml_stage_draw_clouds(cumulus_pass *pass, cml_shown shown) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_renderer *renderer = &context->renderer;
    const struct frame_record *record = &renderer->frame;
    // Where these are not used, they are still not left to whatever the host had there.
    if (record->depth_kind == DEPTH_ABSENT) {
        cml_texture_bind(gl, UNIT_HOST_DEPTH, &context->sky.blanks[0], CML_SAMPLER_NEAREST);
    }
    if (!record->shows_host_colour) {
        cml_texture_bind(gl, UNIT_HOST_COLOUR, &context->sky.blanks[0], CML_SAMPLER_NEAREST);
    }
    cml_texture_bind_image(gl, IMAGE_PARTS,
                           record->keeps_parts ? &pass->outputs.textures[CML_OUTPUT_PARTS]
                                               : &pass->surfaces.textures[CML_SURFACE_NOTES]);
    cml_field_bind(&context->field, gl);
    if (record->shafts_size[0] > 0) {
        cml_shafts_update(&context->sky.atmosphere->shafts, gl, record);
    }
    if (shown == CML_SHOWS_NO_CLOUD) {
        return NULL;
    }
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_MARCH);
    if (shown == CML_SHOWS_BILLBOARDS) {
        return cml_renderer_draw_billboards(renderer, gl, &pass->surfaces);
    }
    cml_renderer_march(renderer, gl, &pass->surfaces);
    if (!pass->surfaces.quality->has_history) {
        return &pass->surfaces.textures[CML_SURFACE_FAR_LAYER];
    }
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_RESOLVE);
    return cml_renderer_resolve(renderer, gl, &pass->surfaces);
}
