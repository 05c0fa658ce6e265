#include "light/light.h"

#include "core/check.h"
#include "core/context.h"
#include "core/growable.h"

#include <float.h>

static const double BRIGHTEST = 1e12;

static const cumulus_light_desc DEFAULT_DESC = {.to_light = {0.5F, 0.7F, 0.5F},
                                                .irradiance = {4.0F, 4.0F, 4.0F}};
static const cml_growable DESC = CML_GROWABLE(cumulus_light_desc, DEFAULT_DESC, irradiance);

static const cumulus_ambient DEFAULT_AMBIENT = {.sky = {0.10F, 0.16F, 0.28F},
                                                .ground = {0.06F, 0.065F, 0.07F}};
static const cml_growable AMBIENT = CML_GROWABLE(cumulus_ambient, DEFAULT_AMBIENT, ground);

void cumulus_light_desc_init(cumulus_light_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

void cumulus_ambient_init(cumulus_ambient *ambient, size_t size) {
    cml_growable_init(&AMBIENT, ambient, size);
}

void cml_lights_start(cml_lights *lights) {
    lights->ambient = DEFAULT_AMBIENT;
}

static float brightness(const cumulus_light *light) {
    return light->desc.irradiance[0] + light->desc.irradiance[1] + light->desc.irradiance[2];
}

int cml_lights_shining(const cml_lights *lights, const cumulus_light *shining[CUMULUS_MAX_LIGHTS]) {
    int count = 0;
    for (int i = 0; i < lights->count; i++) {
        const cumulus_light *light = lights->all[i];
        if (brightness(light) > 0.0F) {
            shining[count] = light;
            if (brightness(light) > brightness(shining[0])) {
                shining[count] = shining[0];
                shining[0] = light;
            }
            count++;
        }
    }
    return count;
}

static cumulus_result light_of(cumulus_context *context, const cumulus_light_desc *theirs,
                               bool required, cumulus_light *light) {
    cml_hooks *hooks = &context->hooks;
    cumulus_light_desc desc;
    CML_TRY(cml_growable_read(hooks, &DESC, theirs, required, &desc));
    CML_TRY(
        cml_check_choice(hooks, "cumulus_light_desc.type", desc.type, CUMULUS_LIGHT_DIRECTIONAL));
    CML_TRY(cml_check_floats(hooks, "cumulus_light_desc.to_light", desc.to_light, 3, -FLT_MAX,
                             FLT_MAX));
    CML_TRY(
        cml_check_floats(hooks, "cumulus_light_desc.irradiance", desc.irradiance, 3, 0, BRIGHTEST));
    const cml_vector to_light =
        cml_affine_direction(context->space.world_from_axes, cml_vector_of(desc.to_light));
    const double length = cml_vector_length(to_light);
    if (length == 0.0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_light_desc.to_light is 0 0 0, which is no direction");
    }
    *light = (cumulus_light){context, desc, cml_vector_scaled(to_light, 1.0 / length)};
    return CUMULUS_OK;
}

cumulus_result cumulus_light_create(cumulus_context *context, const cumulus_light_desc *desc,
                                    cumulus_light **light) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_light checked;
    CML_TRY(cml_check_output(&context->hooks, "light", light));
    CML_TRY(light_of(context, desc, false, &checked));
    if (context->lights.count == CUMULUS_MAX_LIGHTS) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_LIMIT,
                        "the context already has %d lights, which is the limit",
                        CUMULUS_MAX_LIGHTS);
    }
    cumulus_light *created = cml_allocate(&context->hooks, sizeof *created, "a light");
    if (!created) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    *created = checked;
    context->lights.all[context->lights.count++] = created;
    *light = created;
    return CUMULUS_OK;
}

void cumulus_light_destroy(cumulus_light *light) {
    if (!light) {
        return;
    }
    cml_lights *lights = &light->context->lights;
    int kept = 0;
    for (int i = 0; i < lights->count; i++) {
        if (lights->all[i] != light) {
            lights->all[kept++] = lights->all[i];
        }
    }
    lights->count = kept;
    cml_release(&light->context->hooks, light, sizeof *light);
}

cumulus_result cumulus_light_set(cumulus_light *light, const cumulus_light_desc *desc) {
    return light ? light_of(light->context, desc, true, light) : CUMULUS_ERROR_NULL_HANDLE;
}

cumulus_result cumulus_light_get(const cumulus_light *light, cumulus_light_desc *desc) {
    if (!light) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(&light->context->hooks, &DESC, &light->desc, desc);
}

cumulus_result cumulus_context_set_ambient(cumulus_context *context,
                                           const cumulus_ambient *ambient) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_hooks *hooks = &context->hooks;
    cumulus_ambient known;
    CML_TRY(cml_growable_read(hooks, &AMBIENT, ambient, true, &known));
    CML_TRY(cml_check_floats(hooks, "cumulus_ambient.sky", known.sky, 3, 0, BRIGHTEST));
    CML_TRY(cml_check_floats(hooks, "cumulus_ambient.ground", known.ground, 3, 0, BRIGHTEST));
    context->lights.ambient = known;
    return CUMULUS_OK;
}

cumulus_result cumulus_context_get_ambient(cumulus_context *context, cumulus_ambient *ambient) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(&context->hooks, &AMBIENT, &context->lights.ambient, ambient);
}
