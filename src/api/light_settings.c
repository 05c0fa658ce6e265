// The public calls for a context's ambient light and gains.
#include "core/check.h"
#include "core/growable.h"
#include "render/context.h"

static const cumulus_ambient DEFAULT_AMBIENT = {.sky = {0.10F, 0.16F, 0.28F},
                                                .ground = {0.06F, 0.065F, 0.07F}};
static const cml_growable AMBIENT = CML_GROWABLE(cumulus_ambient, DEFAULT_AMBIENT, ground);

static const cumulus_gains DEFAULT_GAINS = {.direct = 1.0F,
                                            .in_scattering = 1.0F,
                                            .ambient = 1.0F,
                                            .shafts = 1.0F,
                                            .lit_tint = {1.0F, 1.0F, 1.0F},
                                            .shade_tint = {1.0F, 1.0F, 1.0F}};
static const cml_growable GAINS = CML_GROWABLE(cumulus_gains, DEFAULT_GAINS, shafts);

void cumulus_ambient_init(cumulus_ambient *ambient, size_t size) {
    cml_growable_init(&AMBIENT, ambient, size);
}

void cumulus_gains_init(cumulus_gains *gains, size_t size) {
    cml_growable_init(&GAINS, gains, size);
}

cumulus_result cumulus_context_set_ambient(cumulus_context *context,
                                           const cumulus_ambient *ambient) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_hooks *hooks = &context->hooks;
    cml_lights *lights = &context->lights;
    cumulus_ambient known;
    CML_TRY(cml_growable_read(hooks, &AMBIENT, ambient, true, &known));
    CML_TRY(cml_check_floats(hooks, "cumulus_ambient.sky", known.sky, 3, 0, 1e12));
    CML_TRY(cml_check_floats(hooks, "cumulus_ambient.ground", known.ground, 3, 0, 1e12));
    if (cml_colour_jumps(lights->ambient.sky, known.sky) ||
        cml_colour_jumps(lights->ambient.ground, known.ground)) {
        lights->jumped = ++lights->clock;
    }
    lights->ambient = known;
    return CUMULUS_OK;
}

cumulus_result cumulus_context_get_ambient(const cumulus_context *context,
                                           cumulus_ambient *ambient) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(cml_hooks_in(context), &AMBIENT, &context->lights.ambient, ambient);
}

cumulus_result cumulus_context_set_gains(cumulus_context *context, const cumulus_gains *gains) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_lights *lights = &context->lights;
    cumulus_gains known;
    CML_TRY(cml_growable_read(&context->hooks, &GAINS, gains, true, &known));
#define CHECK_GAIN(name) \
    cml_check_range(&context->hooks, "cumulus_gains." #name, known.name, 0, 100)
    CML_TRY(CHECK_GAIN(direct));
    CML_TRY(CHECK_GAIN(in_scattering));
    CML_TRY(CHECK_GAIN(ambient));
    CML_TRY(CHECK_GAIN(shafts));
#undef CHECK_GAIN
    CML_TRY(cml_check_floats(&context->hooks, "cumulus_gains.lit_tint", known.lit_tint, 3, 0, 100));
    CML_TRY(
        cml_check_floats(&context->hooks, "cumulus_gains.shade_tint", known.shade_tint, 3, 0, 100));
    CML_TRY(cml_check_range(&context->hooks, "cumulus_gains.fade_distance", known.fade_distance, 0,
                            1e9));
    const cumulus_gains *old = &lights->gains;
    if (cml_colour_jumps((const float[]){old->direct, old->in_scattering, old->ambient},
                         (const float[]){known.direct, known.in_scattering, known.ambient}) ||
        cml_colour_jumps(old->lit_tint, known.lit_tint) ||
        cml_colour_jumps(old->shade_tint, known.shade_tint)) {
        lights->jumped = ++lights->clock;
    }
    lights->gains = known;
    return CUMULUS_OK;
}

cumulus_result cumulus_context_get_gains(const cumulus_context *context, cumulus_gains *gains) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(cml_hooks_in(context), &GAINS, &context->lights.gains, gains);
}
