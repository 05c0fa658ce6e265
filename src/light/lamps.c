#include "light/lamps.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(struct lamp_record) % sizeof(vec4) == 0, "as std140 lays out an array");
_Static_assert(MAX_LAMPS - CUMULUS_MAX_LIGHTS == 0, "the kernels have room for every light");
_Static_assert(LAMP_POINT == CUMULUS_LIGHT_POINT && LAMP_SPOT == CUMULUS_LIGHT_SPOT &&
                   LAMP_AREA == CUMULUS_LIGHT_AREA,
               "the kernels number the types as the API does");

// Floats cannot square a distance much greater, and no range is as long.
static const double FARTHEST_M = 1e15;

static double brightness(const cumulus_light *light) {
    const float *colour = cml_light_colour(&light->desc);
    return (double)colour[0] + colour[1] + colour[2];
}

const cumulus_light *cml_lights_brightest(const cml_lights *lights) {
    const cumulus_light *brightest = NULL;
    for (int i = 0; i < lights->count; i++) {
        const cumulus_light *light = lights->all[i];
        if (light->desc.type == CUMULUS_LIGHT_DIRECTIONAL &&
            brightness(light) > (brightest ? brightness(brightest) : 0.0)) {
            brightest = light;
        }
    }
    return brightest;
}

// Square to the axis. If the host's wish lies along that, any will do.
static cml_vector width_axis(cml_vector axis, cml_vector wish) {
    if (fabs(cml_vector_dot(axis, wish)) > 0.999999) {
        wish = fabs(axis.at[0]) < 0.7 ? (cml_vector){{1, 0, 0}} : (cml_vector){{0, 0, 1}};
    }
    return cml_vector_unit(
        cml_vector_difference(wish, cml_vector_scaled(axis, cml_vector_dot(axis, wish))));
}

static struct lamp_record record_of(const cumulus_light_desc *desc, const cml_space *space,
                                    cml_vector eye) {
    struct lamp_record record = {.type = (int)desc->type};
    memcpy(record.colour, cml_light_colour(desc), sizeof record.colour);
    if (desc->type == CUMULUS_LIGHT_DIRECTIONAL) {
        record.range_m = (float)FARTHEST_M;
        cml_vector_store(cml_vector_scaled(cml_space_direction(space, desc->to_light), -1.0),
                         record.axis);
        return record;
    }
    const cml_vector position = {{desc->position[0], desc->position[1], desc->position[2]}};
    const cml_vector axis = cml_space_direction(space, desc->direction);
    cml_vector_store(cml_vector_difference(cml_affine_point(space->world_from_host, position), eye),
                     record.position);
    cml_vector_store(axis, record.axis);
    record.range_m = desc->range;
    if (desc->type == CUMULUS_LIGHT_SPOT) {
        record.chords[0] = 2.0F * sinf(0.5F * fminf(desc->inner_angle, desc->outer_angle));
        record.chords[1] = 2.0F * sinf(0.5F * desc->outer_angle);
    } else if (desc->type == CUMULUS_LIGHT_AREA) {
        cml_vector_store(width_axis(axis, cml_space_direction(space, desc->width_direction)),
                         record.width_axis);
        record.half_size_m[0] = 0.5F * desc->size[0];
        record.half_size_m[1] = 0.5F * desc->size[1];
    }
    return record;
}

void cml_lamp_table_fill(cml_lamp_table *table, const cml_lights *lights, const cumulus_light *key,
                         const cml_space *space, cml_vector eye) {
    table->count = 0;
    table->clock = lights->clock;
    for (int i = 0; i < lights->count; i++) {
        const cumulus_light *light = lights->all[i];
        if (light != key && brightness(light) > 0.0) {
            struct lamp_record *record = &table->records[table->count];
            *record = record_of(&light->desc, space, eye);
            table->lights[table->count] = light;
            table->count += cml_vector_length(cml_vector_of(record->position)) < FARTHEST_M;
        }
    }
}

cml_lamp_reach cml_lamps_reaching(const cml_lamp_table *table, cml_vector centre, double inner_m,
                                  double outer_m, double blur_m, uint64_t since) {
    cml_lamp_reach reach = {0};
    for (int i = 0; i < table->count; i++) {
        const struct lamp_record *lamp = &table->records[i];
        const cumulus_light *light = table->lights[i];
        const double off_centre_m =
            cml_vector_length(cml_vector_difference(cml_vector_of(lamp->position), centre));
        const double gap_m = fmax(off_centre_m - outer_m, inner_m - off_centre_m);
        if (gap_m >= lamp->range_m) {
            continue;
        }
        const double nearest_m = fmax(fmax(off_centre_m - outer_m, blur_m),
                                      sqrt((double)lamp->half_size_m[0] * lamp->half_size_m[1]));
        const bool is_directional = lamp->type == LAMP_DIRECTIONAL;
        reach.peak += brightness(light) / (is_directional ? 1.0 : nearest_m * nearest_m);
        reach.changed += light->changed;
        reach.leapt += light->leapt;
        if (light->changed > since && !is_directional) {
            reach.moved_m = fmax(reach.moved_m, light->moved_m);
        }
    }
    return reach;
}
