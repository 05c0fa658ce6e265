// The public calls that make and change passes.
#include "render/pass.h"
#include "core/check.h"
#include "core/growable.h"
#include "render/context.h"

static const cumulus_pass_desc DEFAULT_DESC = {
    .quality = CUMULUS_QUALITY_MEDIUM,
    .skipping = 1,
    .light_cache = 1,
    .shadow_resolution = 768,
    .shadow_range = 12000.0F,
    .environment_resolution = 128,
    .faces_per_frame = 1,
    .paths_per_frame = 1,
    .draw_particles = 1,
};
static const cml_growable DESC = CML_GROWABLE(cumulus_pass_desc, DEFAULT_DESC, time_budget);

static const cumulus_pass_stats NO_STATS = {0};
static const cml_growable STATS = CML_GROWABLE(cumulus_pass_stats, NO_STATS, step_factor);

void cumulus_pass_desc_init(cumulus_pass_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

void cumulus_pass_stats_init(cumulus_pass_stats *stats, size_t size) {
    cml_growable_init(&STATS, stats, size);
}

static cumulus_result check_outputs(cml_hooks *hooks, const cumulus_pass_desc *desc) {
#define FIELD(name) hooks, "cumulus_pass_desc." #name, desc->name
    CML_TRY(cml_check_choice(FIELD(kind), CUMULUS_PASS_ENVIRONMENT));
    CML_TRY(cml_check_choice(FIELD(keep_textures), 1));
    CML_TRY(cml_check_choice(FIELD(draw_particles), 1));
    CML_TRY(cml_check_count(FIELD(shadow_resolution), 16, CUMULUS_MAX_SHADOW_SIDE));
    CML_TRY(cml_check_range(FIELD(shadow_range), 1, 1e6));
    CML_TRY(cml_check_count(FIELD(environment_resolution), 4, CUMULUS_MAX_ENVIRONMENT_SIDE));
    CML_TRY(cml_check_range(FIELD(faces_per_frame), 1, CUBE_FACES));
#undef FIELD
    if ((desc->environment_resolution & (desc->environment_resolution - 1)) != 0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_pass_desc.environment_resolution is %u; it must be a power of two",
                        (unsigned)desc->environment_resolution);
    }
    return CUMULUS_OK;
}

static cumulus_result read_desc(cml_hooks *hooks, const cumulus_pass_desc *theirs, bool required,
                                cumulus_pass_desc *desc) {
    CML_TRY(cml_growable_read(hooks, &DESC, theirs, required, desc));
    CML_TRY(cml_check_choice(hooks, "cumulus_pass_desc.quality", desc->quality,
                             CUMULUS_QUALITY_PATH_TRACED));
    CML_TRY(cml_check_choice(hooks, "cumulus_pass_desc.debug_view", desc->debug_view,
                             CUMULUS_DEBUG_LIGHT_CACHE));
    CML_TRY(
        cml_check_choice(hooks, "cumulus_pass_desc.measure", desc->measure, CUMULUS_MEASURE_WORK));
    CML_TRY(cml_check_choice(hooks, "cumulus_pass_desc.skipping", desc->skipping, 1));
    CML_TRY(cml_check_choice(hooks, "cumulus_pass_desc.light_cache", desc->light_cache, 1));
    CML_TRY(cml_check_range(hooks, "cumulus_pass_desc.time_budget", desc->time_budget, 0, 10));
    CML_TRY(cml_check_range(hooks, "cumulus_pass_desc.paths_per_frame", desc->paths_per_frame, 1,
                            CML_MOST_PATHS_PER_FRAME));
    return check_outputs(hooks, desc);
}

cumulus_result cumulus_pass_create(cumulus_context *context, const cumulus_pass_desc *desc,
                                   cumulus_pass **pass) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_pass_desc known;
    CML_TRY(cml_check_output(&context->hooks, "pass", pass));
    CML_TRY(read_desc(&context->hooks, desc, false, &known));
    cumulus_pass *created = cml_allocate(&context->hooks, sizeof *created, "a pass");
    if (!created) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    created->context = context;
    created->desc = known;
    created->next = context->renderer.passes;
    context->renderer.passes = created;
    *pass = created;
    return CUMULUS_OK;
}

void cumulus_pass_destroy(cumulus_pass *pass) {
    if (!pass) {
        return;
    }
    cumulus_context *context = pass->context;
    const bool has_gl = cml_gl_is_current(&context->gl);
    cml_outputs_stop(&pass->outputs, &context->gl, has_gl);
    if (has_gl) {
        cml_timestamps_destroy(&context->gl, &pass->meter.timestamps);
    }
    cml_textures_release(&context->gl, pass->surfaces.textures, CML_SURFACE_COUNT, has_gl);
    cml_textures_release(&context->gl, pass->motion.own, CML_MOTION_TEXTURES, has_gl);
    cml_tracer_release(&pass->tracer, &context->gl, has_gl);
    cml_frame_clock_remove(&context->clock, &pass->clock);
    cumulus_pass **link = &context->renderer.passes;
    while (*link != pass) {
        link = &(*link)->next;
    }
    *link = pass->next;
    cml_release(&context->hooks, pass, sizeof *pass);
}

cumulus_result cumulus_pass_set(cumulus_pass *pass, const cumulus_pass_desc *desc) {
    if (!pass) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_pass_desc known;
    CML_TRY(read_desc(&pass->context->hooks, desc, true, &known));
    if (known.kind != pass->desc.kind) {
        return CML_FAIL(&pass->context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_pass_desc.kind is %u, but the pass was created with %u",
                        (unsigned)known.kind, (unsigned)pass->desc.kind);
    }
    if (known.quality != pass->desc.quality || known.debug_view != pass->desc.debug_view ||
        known.shadow_resolution != pass->desc.shadow_resolution ||
        known.shadow_range != pass->desc.shadow_range) {
        pass->history_length = 0;
        pass->governor.now = (cml_effort){0};
    }
    pass->desc = known;
    return CUMULUS_OK;
}

cumulus_result cumulus_pass_get(const cumulus_pass *pass, cumulus_pass_desc *desc) {
    if (!pass) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(&pass->context->hooks, &DESC, &pass->desc, desc);
}

cumulus_result cumulus_pass_get_stats(const cumulus_pass *pass, cumulus_pass_stats *stats) {
    if (!pass) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_pass_stats known = pass->meter.stats;
    known.paths_per_pixel = pass->tracer.paths_per_pixel;
    return cml_growable_write(&pass->context->hooks, &STATS, &known, stats);
}
