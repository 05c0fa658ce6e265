// The public calls that make and change lights.
#include "light/light.h"

#include "core/check.h"
#include "core/context.h"
#include "core/growable.h"

#include <float.h>
#include <math.h>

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

// A change by more than this share, or radians of a wide beam, is a leap.
static const float LEAP = 0.1F;

void cumulus_light_desc_init(cumulus_light_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

const float *cml_light_colour(const cumulus_light_desc *desc) {
    return desc->type == CUMULUS_LIGHT_DIRECTIONAL ? desc->irradiance : desc->intensity;
}

// As a share of the first, and at most 1.
static double change_of_colour(const float from[3], const float to[3]) {
    const cml_vector change = cml_vector_difference(cml_vector_of(to), cml_vector_of(from));
    const double size = cml_vector_length(change);
    return size > 0.0 ? size / fmax(cml_vector_length(cml_vector_of(from)), size) : 0.0;
}

bool cml_colour_leaps(const float from[3], const float to[3]) {
    return change_of_colour(from, to) > LEAP;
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

static int free_seat(const cml_lights *lights) {
    bool is_taken[CUMULUS_MAX_LIGHTS] = {false};
    for (int i = 0; i < lights->count; i++) {
        is_taken[lights->all[i]->seat] = true;
    }
    int seat = 0;
    while (is_taken[seat]) {
        seat++;
    }
    return seat;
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
    lights->leapt = ++lights->clock;
    *created =
        (cumulus_light){context, known, free_seat(lights), lights->clock, lights->clock, 0.0};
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
    lights->leapt = ++lights->clock;
    cml_release(&light->context->hooks, light, sizeof *light);
}

static double turn_between(const float a[3], const float b[3]) {
    return cml_vector_distance(cml_vector_unit(cml_vector_of(a)),
                               cml_vector_unit(cml_vector_of(b)));
}

static double growth(float from, float to) {
    return fabs((double)to - from) / fmaxf(fmaxf(from, to), FLT_MIN);
}

// All but its colour and its place: 0 for no change, and above LEAP for a leap.
static double change_of_form(const cumulus_light_desc *a, const cumulus_light_desc *b) {
    const double beam_width = a->type == CUMULUS_LIGHT_SPOT ? fmin(5.0 * a->outer_angle, 1.0) : 1.0;
    return (a->type != b->type) + turn_between(a->to_light, b->to_light) +
           turn_between(a->direction, b->direction) / beam_width +
           turn_between(a->width_direction, b->width_direction) + growth(a->range, b->range) +
           growth(a->inner_angle, b->inner_angle) + growth(a->outer_angle, b->outer_angle) +
           growth(a->size[0], b->size[0]) + growth(a->size[1], b->size[1]);
}

cumulus_result cumulus_light_set(cumulus_light *light, const cumulus_light_desc *desc) {
    if (!light) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = light->context;
    cumulus_light_desc known;
    CML_TRY(read_desc(&context->hooks, desc, true, &known));
    const double change =
        fmax(change_of_form(&light->desc, &known),
             change_of_colour(cml_light_colour(&light->desc), cml_light_colour(&known)));
    if (change > 0.0) {
        light->changed = ++context->lights.clock;
        light->strides += change / LEAP;
    }
    if (change > LEAP) {
        light->leapt = context->lights.leapt = light->changed;
    }
    light->desc = known;
    return CUMULUS_OK;
}

cumulus_result cumulus_light_get(const cumulus_light *light, cumulus_light_desc *desc) {
    if (!light) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(&light->context->hooks, &DESC, &light->desc, desc);
}
