#include "light/light.h"

#include "core/vector.h"

#include <float.h>
#include <math.h>

// A change by more than this share, or radians of a wide beam, is a jump.
static const float JUMP = 0.1F;
// Radians. A spot that is narrower than this jumps at a turn that is smaller in proportion.
static const double WIDE_BEAM = 0.2;

const float *cml_light_colour(const cumulus_light_desc *desc) {
    return desc->type == CUMULUS_LIGHT_DIRECTIONAL ? desc->irradiance : desc->intensity;
}

// As a share of the first, and at most 1.
static double change_of_colour(const float from[3], const float to[3]) {
    const cml_vector change = cml_vector_difference(cml_vector_of(to), cml_vector_of(from));
    const double size = cml_vector_length(change);
    return size > 0.0 ? size / fmax(cml_vector_length(cml_vector_of(from)), size) : 0.0;
}

bool cml_colour_jumps(const float from[3], const float to[3]) {
    return change_of_colour(from, to) > JUMP;
}

static double turn_between(const float a[3], const float b[3]) {
    return cml_vector_distance(cml_vector_unit(cml_vector_of(a)),
                               cml_vector_unit(cml_vector_of(b)));
}

static double growth(float from, float to) {
    return fabs((double)to - from) / fmaxf(fmaxf(from, to), FLT_MIN);
}

// All but its colour and its place: 0 for no change, and above JUMP for a jump.
static double change_of_form(const cumulus_light_desc *a, const cumulus_light_desc *b) {
    const double beam_width =
        a->type == CUMULUS_LIGHT_SPOT ? fmin(a->outer_angle / WIDE_BEAM, 1.0) : 1.0;
    return (a->type != b->type) + turn_between(a->to_light, b->to_light) +
           turn_between(a->direction, b->direction) / beam_width +
           turn_between(a->width_direction, b->width_direction) + growth(a->range, b->range) +
           growth(a->inner_angle, b->inner_angle) + growth(a->outer_angle, b->outer_angle) +
           growth(a->size[0], b->size[0]) + growth(a->size[1], b->size[1]);
}

void cml_light_change(cml_lights *lights, cumulus_light *light, const cumulus_light_desc *desc) {
    const double change =
        fmax(change_of_form(&light->desc, desc),
             change_of_colour(cml_light_colour(&light->desc), cml_light_colour(desc)));
    if (change > 0.0) {
        light->changed = ++lights->clock;
        light->total_change += change / JUMP;
    }
    if (change > JUMP) {
        light->jumped = lights->jumped = light->changed;
    }
    light->desc = *desc;
}
