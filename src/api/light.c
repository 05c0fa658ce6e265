// The public calls that make and change lights.
#include "api/light.h"

#include "core/check.h"
#include "core/growable.h"
#include "render/context.h"

static const cumulus_light_desc DEFAULT_DESC = {
    .to_light = {0.5F, 0.7F, 0.5F},
    .irradiance = {4.0F, 4.0F, 4.0F},
    .intensity = {1e6F, 1e6F, 1e6F},
    .range = 1e12F,
    .direction = {0.0F, 1.0F, 0.0F},
    .inner_angle = 0.15F,
    .outer_angle = 0.2F,
    .size = {10.0F, 10.0F},
    .width_direction = {1.0F, 0.0F, 0.0F},
};
static const cml_growable DESC = CML_GROWABLE(cumulus_light_desc, DEFAULT_DESC, width_direction);

cumulus_result cml_write_light_desc(cml_hooks *hooks, const cumulus_light_desc *ours,
                                    cumulus_light_desc *theirs) {
    return cml_growable_write(hooks, &DESC, ours, theirs);
}

void cumulus_light_desc_init(cumulus_light_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

static cumulus_result read_desc(cml_hooks *hooks, const cumulus_light_desc *theirs, bool required,
                                cumulus_light_desc *desc) {
    const float half_turn = 3.14159274F;
    CML_TRY(cml_growable_read(hooks, &DESC, theirs, required, desc));
#define FIELD(name) hooks, "cumulus_light_desc." #name, desc->name
    CML_TRY(cml_check_choice(FIELD(type), CUMULUS_LIGHT_AREA));
    CML_TRY(cml_check_direction(FIELD(to_light)));
    CML_TRY(cml_check_floats(FIELD(irradiance), 3, 0, 1e12));
    CML_TRY(cml_check_doubles(FIELD(position), 3, -1e12, 1e12));
    CML_TRY(cml_check_floats(FIELD(intensity), 3, 0, 1e24F));
    CML_TRY(cml_check_range(FIELD(range), 1e-3F, 1e12));
    CML_TRY(cml_check_direction(FIELD(direction)));
    CML_TRY(cml_check_range(FIELD(inner_angle), 0, half_turn));
    CML_TRY(cml_check_range(FIELD(outer_angle), 1e-4F, half_turn));
    CML_TRY(cml_check_floats(FIELD(size), 2, 1e-3F, 1e6));
    return cml_check_direction(FIELD(width_direction));
#undef FIELD
}

static int free_id(const cml_lights *lights) {
    bool is_taken[CUMULUS_MAX_LIGHTS] = {false};
    for (int i = 0; i < lights->count; i++) {
        is_taken[lights->all[i]->id] = true;
    }
    int id = 0;
    while (is_taken[id]) {
        id++;
    }
    return id;
}

cumulus_result cumulus_light_create(cumulus_context *context, const cumulus_light_desc *desc,
                                    cumulus_light **light) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_lights *lights = &context->lights;
    cumulus_light_desc known;
    CML_TRY(cml_check_output(&context->hooks, "light", light));
    CML_TRY(read_desc(&context->hooks, desc, false, &known));
    if (lights->count == CUMULUS_MAX_LIGHTS) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_LIMIT,
                        "the context already has %d lights, which is the limit",
                        CUMULUS_MAX_LIGHTS);
    }
    cumulus_light *created = cml_allocate(&context->hooks, sizeof *created, "a light");
    if (!created) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    lights->jumped = ++lights->clock;
    *created = (cumulus_light){context, known, free_id(lights), lights->clock, lights->clock, 0.0};
    lights->all[lights->count++] = created;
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
    lights->jumped = ++lights->clock;
    cml_release(&light->context->hooks, light, sizeof *light);
}

cumulus_result cumulus_light_set(cumulus_light *light, const cumulus_light_desc *desc) {
    if (!light) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = light->context;
    cumulus_light_desc known;
    CML_TRY(read_desc(&context->hooks, desc, true, &known));
    cml_light_change(&context->lights, light, &known);
    return CUMULUS_OK;
}

cumulus_result cumulus_light_get(const cumulus_light *light, cumulus_light_desc *desc) {
    if (!light) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(&light->context->hooks, &DESC, &light->desc, desc);
}
