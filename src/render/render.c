// cumulus_render: check, prepare, draw, remember. All that can fail comes before the drawing.
#include "core/bindings.h"
#include "core/context.h"
#include "gl/state.h"
#include "gl/target_image.h"
#include "render/describe.h"

static cumulus_result check_target(cml_gl *gl, const cumulus_frame *frame, cml_target *target) {
    const int32_t *viewport = frame->viewport;
    *target = (cml_target){.framebuffer = frame->framebuffer,
                           .viewport = {viewport[0], viewport[1], viewport[2], viewport[3]}};
    CML_TRY(cml_target_check(gl, target));
    cml_target_image_find(gl, target, UNIT_ATTACHMENT);
    if (frame->depth_texture) {
        return cml_target_bind_depth(gl, target, UNIT_HOST_DEPTH, frame->depth_texture);
    }
    return CUMULUS_OK;
}

static cumulus_result prepare(cumulus_pass *pass, const cml_camera *camera,
                              const cml_target *target) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    const bool has_lamps = context->renderer.lamps.count > 0;
    cml_field_trim(&context->field, gl);
    const cml_quality *quality = cml_quality_of(pass->desc.quality);
    CML_TRY(cml_light_cache_prepare(&context->light_cache, gl, &context->field.atlas,
                                    quality->light, has_lamps));
    if (!cml_surfaces_suit(&pass->surfaces, quality, camera->size)) {
        CML_TRY(cml_surfaces_remake(&pass->surfaces, gl, quality, camera->size));
        pass->history_length = 0;
    }
    const bool has_volumes = context->field.volume_count > 0;
    CML_TRY(cml_renderer_prepare(&context->renderer, gl, &pass->surfaces, has_volumes));
    const bool has_subjects = has_volumes || has_lamps;
    if (has_subjects && cml_sky_has_shafts(&context->sky, &context->renderer.frame)) {
        CML_TRY(cml_shafts_prepare(&context->sky.atmosphere->shafts, gl, has_lamps));
    }
    return cml_sky_prepare(&context->sky, gl, target, pass->surfaces.capacity);
}

static const cml_texture *draw_clouds(cumulus_pass *pass, bool has_volumes) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_renderer *renderer = &context->renderer;
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_MARCH);
    if (!has_volumes) {
        return cml_renderer_draw_billboards(renderer, gl, &pass->surfaces);
    }
    cml_renderer_march(renderer, gl, &pass->surfaces);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_RESOLVE);
    return cml_renderer_resolve(renderer, gl, &pass->surfaces);
}

static void draw(cumulus_pass *pass, const cumulus_frame *frame, const cml_target *target,
                 bool has_clouds, bool has_volumes) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_renderer *renderer = &context->renderer;
    cml_meter *meter = &pass->meter;
    if (!frame->depth_texture) {
        // It is never read, but drivers complain of a sampler with nothing behind it.
        cml_texture_bind(gl, UNIT_HOST_DEPTH, &pass->surfaces.textures[CML_SURFACE_SPANS],
                         CML_SAMPLER_NEAREST);
    }
    cml_renderer_upload(renderer, gl);
    cml_meter_advance_to(meter, gl, CML_STAGE_LIGHT);
    cml_field_bind(&context->field, gl);
    cml_light_cache_update(&context->light_cache, gl, &renderer->table,
                           &context->field.noise[CML_NOISE_DETAIL]);
    cml_meter_advance_to(meter, gl, CML_STAGE_SKY);
    cml_sky_update(&context->sky, gl, &renderer->frame, &pass->sky_round);
    cml_field_bind(&context->field, gl);
    if (renderer->frame.shafts_size[0] > 0) {
        cml_shafts_update(&context->sky.atmosphere->shafts, gl, &renderer->frame);
    }
    const cml_texture *clouds = has_clouds ? draw_clouds(pass, has_volumes) : NULL;
    cml_meter_advance_to(meter, gl, CML_STAGE_COMPOSITE);
    if (cml_sky_is_drawn(&context->sky, &renderer->frame)) {
        cml_sky_composite(&context->sky, gl, &renderer->frame, clouds, target);
    } else if (clouds) {
        cml_renderer_composite(renderer, gl, clouds, target);
    }
    cml_meter_advance_to(meter, gl, CML_STAGE_COUNT);
    if (has_volumes && renderer->frame.is_counting) {
        cml_renderer_read_counts(renderer, gl, &pass->surfaces, &meter->stats);
    }
}

static void remember(cumulus_pass *pass, const cumulus_frame *frame, const cml_camera *camera) {
    const cml_field *field = &pass->context->field;
    for (int i = 0; i < field->volume_count; i++) {
        cumulus_volume *volume = field->volumes[i];
        volume->drawn_time = frame->time;
        pass->previous_placements[volume->seat] =
            (cml_placement){volume->created, volume->world_from_local};
    }
    pass->previous_camera = *camera;
    pass->previous_light = cml_lighting_of(&pass->context->lights, &pass->context->renderer.frame);
    cml_lamps_remember(&pass->context->renderer.lamps, &pass->previous_lamps);
    pass->previous_time = frame->time;
    pass->previous_exposure = frame->exposure;
}

// The lamps take their shadows from the solver too.
static bool shows_solved_light(const struct frame_record *record) {
    return record->in_scattering_gain > 0.0F || record->ambient_gain > 0.0F ||
           record->lamp_count > 0 || record->view == VIEW_LIGHT_CACHE;
}

static cumulus_result render(cumulus_pass *pass, const cumulus_frame *frame,
                             const cml_camera *camera) {
    cumulus_context *context = pass->context;
    struct frame_record *record = &context->renderer.frame;
    cml_volume_table *table = &context->renderer.table;
    cml_lamp_table *lamps = &context->renderer.lamps;
    cml_target target;
    CML_TRY(check_target(&context->gl, frame, &target));
    cml_describe_settings(pass, frame, &target, record);
    cml_describe_lights(&context->lights, &context->space, camera->eye,
                        context->sky.atmosphere != NULL, lamps, record);
    cml_sky_describe(&context->sky, &context->space, camera->eye, frame->exposure, record);
    cml_describe_leap(pass, &context->lights, lamps, record);
    CML_TRY(prepare(pass, camera, &target));

    if (context->weather) {
        cml_weather_advance(context->weather, &context->field, &context->gl, frame->time);
    }
    pass->frame_count++;
    if (frame->camera_cut) {
        pass->history_length = 0;
    }
    for (int axis = 0; axis < 3; axis++) {
        record->atlas_size[axis] = (float)context->field.atlas.size[axis];
    }
    cml_meter_begin(&pass->meter, &context->gl, pass->desc.measure, pass->frame_count);
    cml_sources_advance(&context->sources, &context->field, &context->gl, frame->time);
    context->sky.overcast = (cml_overcast){0};
    if (context->weather) {
        cml_weather_update(context->weather, &context->field, &context->gl, pass, camera->eye);
        context->sky.overcast = cml_weather_overcast(context->weather);
    }
    const cml_edit_moment moment = {frame->time, camera->eye, camera->is_orthographic,
                                    pass->surfaces.quality->light == CML_LIGHT_EXACT};
    const cumulus_result edited =
        cml_edits_update(&context->edits, &context->field, &context->gl, &context->space, &moment);
    if (edited != CUMULUS_OK) {
        cml_meter_advance_to(&pass->meter, &context->gl, CML_STAGE_COUNT);
        return edited;
    }
    cml_volume_table_fill(table, &context->field, camera->eye, frame->time,
                          record->planet_radius_m);
    if (context->weather) {
        cml_weather_shelter(context->weather, table);
    }
    const bool has_volumes = cml_describe_view(pass, frame, camera, table, record);
    const cml_outlook outlook = {camera, record, frame->time, pass->previous_time};
    const bool has_clouds = cml_billboard_sets_describe(&context->renderer.billboards, &outlook,
                                                        &context->sky.overcast) ||
                            has_volumes;
    if (cml_sky_has_shafts(&context->sky, record)) {
        cml_shafts_aim(table, lamps, record);
    }
    if (has_clouds || record->has_atmosphere) {
        cml_light_schedule_plan(&context->light_cache.schedule, table, &context->field, lamps,
                                cml_vector_of(record->to_sun), pass->surfaces.quality->light,
                                shows_solved_light(record));
        draw(pass, frame, &target, has_clouds, has_volumes);
    }
    cml_meter_advance_to(&pass->meter, &context->gl, CML_STAGE_COUNT);
    pass->history_length =
        has_clouds ? pass->history_length + pass->surfaces.quality->has_history : 0;
    remember(pass, frame, camera);
    return CUMULUS_OK;
}

cumulus_result cumulus_render(cumulus_pass *pass, const cumulus_frame *frame) {
    if (!pass) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = pass->context;
    cumulus_frame known;
    CML_TRY(cml_frame_read(&context->hooks, frame, &known));
    // A minimised window often comes with a NaN aspect ratio and no framebuffer.
    if (known.viewport[2] == 0 || known.viewport[3] == 0) {
        return CUMULUS_OK;
    }
    cml_camera camera;
    CML_TRY(cml_camera_of(&context->hooks, &context->space, &known, &camera));
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result = render(pass, &known, &camera);
    cml_gl_leave(&context->gl);
    return result;
}
