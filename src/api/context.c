// The public calls of context.h.
#include "render/context.h"
#include "core/check.h"
#include "core/growable.h"
#include "gl/kernel.h"
#include "gl/program_cache.h"
#include "gl/state.h"
#include "render/pass.h"

#include <string.h>

static const cumulus_context_desc DEFAULT_DESC = {.metres_per_unit = 1.0, .label = "cumulus"};
static const cml_growable DESC = CML_GROWABLE(cumulus_context_desc, DEFAULT_DESC, label);

static const cumulus_memory NO_MEMORY = {0};
static const cml_growable MEMORY = CML_GROWABLE(cumulus_memory, NO_MEMORY, gpu_pass_bytes);

void cumulus_context_desc_init(cumulus_context_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

void cumulus_memory_init(cumulus_memory *memory, size_t size) {
    cml_growable_init(&MEMORY, memory, size);
}

static cumulus_result check_desc(cml_hooks *hooks, const cumulus_context_desc *desc) {
    CML_TRY(cml_check_choice(hooks, "cumulus_context_desc.up_axis", desc->up_axis, CUMULUS_UP_Z));
    CML_TRY(cml_check_range(hooks, "cumulus_context_desc.metres_per_unit", desc->metres_per_unit,
                            1e-6, 1e6));
    CML_TRY(
        cml_check_choice(hooks, "cumulus_context_desc.world", desc->world, CUMULUS_WORLD_CENTRED));
    CML_TRY(cml_check_choice(hooks, "cumulus_context_desc.ellipsoid", desc->ellipsoid,
                             CUMULUS_ELLIPSOID_WGS84));
    CML_TRY(cml_check_coordinates(hooks, "cumulus_context_desc.", desc->latitude, desc->longitude));
    if (!desc->get_proc_address) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_context_desc.get_proc_address is NULL");
    }
    if (!desc->allocate != !desc->release) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_context_desc.allocate and release must be given together");
    }
    return CUMULUS_OK;
}

static cumulus_result start_subsystems(cumulus_context *context) {
    CML_TRY(cml_kernels_start(&context->gl));
    CML_TRY(cml_field_start(&context->field, &context->gl));
    CML_TRY(cml_light_cache_start(&context->light_cache, &context->gl));
    CML_TRY(cml_sky_start(&context->sky, &context->gl));
    return cml_renderer_start(&context->renderer, &context->gl);
}

static cumulus_result start(cumulus_context *context, const cumulus_context_desc *desc) {
    context->space = cml_space_of(desc->up_axis, desc->metres_per_unit);
    context->space.world = desc->world;
    context->space.ellipsoid = desc->ellipsoid;
    context->space.latitude = desc->latitude;
    context->space.longitude = desc->longitude;
    context->renderer.latest_site = cml_context_site(context, (cml_vector){{0}});
    cumulus_ambient_init(&context->lights.ambient, sizeof context->lights.ambient);
    cumulus_gains_init(&context->lights.gains, sizeof context->lights.gains);
    CML_TRY(cml_gl_start(&context->gl, &context->hooks, desc));
    context->desc = *desc;
    context->desc.label = context->gl.label;
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result = start_subsystems(context);
    cml_gl_leave(&context->gl);
    return result;
}

cumulus_result cumulus_context_create(const cumulus_context_desc *desc, cumulus_context **context) {
    cumulus_context_desc known;
    cml_hooks hooks = {0};
    if (desc && desc->struct_size >= DESC.first_size) {
        hooks = cml_hooks_of(desc);
    }
    CML_TRY(cml_growable_read(&hooks, &DESC, desc, true, &known));
    CML_TRY(cml_check_output(&hooks, "context", context));
    CML_TRY(check_desc(&hooks, &known));

    cumulus_context *created = cml_allocate(&hooks, sizeof *created, "a context");
    if (!created) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    created->hooks = hooks;
    const cumulus_result result = start(created, &known);
    if (result != CUMULUS_OK) {
        cumulus_context_destroy(created);
        return result;
    }
    *context = created;
    return CUMULUS_OK;
}

void cumulus_context_destroy(cumulus_context *context) {
    if (!context) {
        return;
    }
    while (context->renderer.passes) {
        cumulus_pass_destroy(context->renderer.passes);
    }
    while (context->queries) {
        cumulus_query_destroy(context->queries);
    }
    while (context->edits.disturber_count > 0) {
        cumulus_disturber_destroy(context->edits.disturbers[0]);
    }
    while (context->edits.ripple_count > 0) {
        cumulus_ripple_destroy(context->edits.ripples[0]);
    }
    cml_edits_stop(&context->edits, &context->gl, cml_gl_is_current(&context->gl));
    cumulus_weather_destroy(context->weather);
    for (int id = 0; id < CUMULUS_MAX_BILLBOARD_SETS; id++) {
        cumulus_billboards_destroy(context->renderer.billboards.by_id[id]);
    }
    while (context->field.volume_count > 0) {
        cumulus_volume_destroy(context->field.volumes[context->field.volume_count - 1]);
    }
    while (context->lights.count > 0) {
        cumulus_light_destroy(context->lights.all[context->lights.count - 1]);
    }
    cumulus_atmosphere_destroy(context->sky.atmosphere);
    if (cml_gl_is_current(&context->gl)) {
        cml_sources_stop(&context->sources, &context->gl);
        cml_renderer_stop(&context->renderer, &context->gl);
        cml_sky_stop(&context->sky, &context->gl);
        cml_light_cache_stop(&context->light_cache, &context->gl);
        cml_field_stop(&context->field, &context->gl);
        cml_kernels_stop(&context->gl);
        cml_gl_stop(&context->gl);
    }
    cml_program_cache_forget(&context->gl);
    cml_sources_forget(&context->sources, &context->hooks);
    cml_hooks hooks = context->hooks;
    cml_release(&hooks, context, sizeof *context);
}

void cumulus_context_abandon(cumulus_context *context) {
    if (context) {
        context->gl.is_abandoned = true;
    }
}

const char *cumulus_context_error(const cumulus_context *context) {
    return context ? context->hooks.error : "the context handle is NULL";
}

cumulus_result cumulus_context_get(const cumulus_context *context, cumulus_context_desc *desc) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(cml_hooks_in(context), &DESC, &context->desc, desc);
}

cumulus_result cumulus_context_set_origin(cumulus_context *context, const double origin[3]) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    if (!origin) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "the origin is NULL");
    }
    CML_TRY(cml_check_doubles(&context->hooks, "origin", origin, 3, -1e12, 1e12));
    if (!cml_space_move(&context->space, (cml_vector){{origin[0], origin[1], origin[2]}})) {
        return CUMULUS_OK;
    }
    const cml_field *field = &context->field;
    for (int i = 0; i < field->volume_count; i++) {
        if (!field->volumes[i]->ring.family) {
            cml_volume_place(field->volumes[i], &context->space);
        }
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_context_get_origin(const cumulus_context *context, double origin[3]) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    if (!origin) {
        return CML_FAIL(cml_hooks_in(context), CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the origin is NULL");
    }
    memcpy(origin, context->space.origin.at, sizeof context->space.origin.at);
    return CUMULUS_OK;
}

cumulus_result cml_context_read_position(const cumulus_context *context, const double position[3],
                                         cml_site *site) {
    if (!position) {
        return CML_FAIL(cml_hooks_in(context), CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the position is NULL");
    }
    CML_TRY(cml_check_doubles(cml_hooks_in(context), "position", position, 3, -1e12, 1e12));
    const cml_vector host = {{position[0], position[1], position[2]}};
    *site = cml_context_site(context, cml_affine_point(context->space.world_from_host, host));
    return CUMULUS_OK;
}

cumulus_result cumulus_context_begin_frame(cumulus_context *context) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_frame_clock_begin(&context->clock);
    return CUMULUS_OK;
}

cumulus_result cumulus_context_get_memory(const cumulus_context *context, cumulus_memory *memory) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    const uint64_t *bytes = context->gl.bytes;
    cumulus_memory used = {
        .volume_count = (uint32_t)(context->field.volume_count - context->field.cascade_count),
        .cpu_bytes = context->hooks.allocated_bytes,
        .gpu_field_bytes = bytes[CML_ACCOUNT_FIELD],
        .gpu_light_bytes = bytes[CML_ACCOUNT_LIGHT],
        .gpu_noise_bytes = bytes[CML_ACCOUNT_NOISE],
        .gpu_pass_bytes = bytes[CML_ACCOUNT_PASS],
    };
    for (int account = 0; account < CML_ACCOUNT_COUNT; account++) {
        used.gpu_bytes += bytes[account];
    }
    return cml_growable_write(cml_hooks_in(context), &MEMORY, &used, memory);
}
