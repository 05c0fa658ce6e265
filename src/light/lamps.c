#include "light/lamps.h"

#include <float.h>
#include <math.h>
#include <string.h>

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

// Perpendicular to the axis. If the host's direction lies along the axis, any will do.
static cml_vector width_axis(cml_vector axis, cml_vector given) {
    if (fabs(cml_vector_dot(axis, given)) > 0.999999) {
        given = fabs(axis.at[0]) < 0.7 ? (cml_vector){{1, 0, 0}} : (cml_vector){{0, 0, 1}};
    }
    return cml_vector_unit(
        cml_vector_difference(given, cml_vector_scaled(axis, cml_vector_dot(axis, given))));
}

static cml_lamp_snapshot snapshot_of(const cumulus_light *light, const cml_space *space) {
    const double *at = light->desc.position;
    cml_lamp_snapshot snapshot = {.total_change = light->total_change};
    if (light->desc.type != CUMULUS_LIGHT_DIRECTIONAL) {
        snapshot.position =
            cml_affine_point(space->world_from_host, (cml_vector){{at[0], at[1], at[2]}});
    } else {
        snapshot.to_light = cml_space_direction(space, light->desc.to_light);
    }
    return snapshot;
}

static struct lamp_record record_of(const cumulus_light_desc *desc, const cml_space *space,
                                    cml_vector from_eye) {
    struct lamp_record record = {.type = (int)desc->type};
    memcpy(record.colour, cml_light_colour(desc), sizeof record.colour);
    if (desc->type == CUMULUS_LIGHT_DIRECTIONAL) {
        record.range_m = (float)FARTHEST_M;
        cml_vector_store(cml_vector_scaled(cml_space_direction(space, desc->to_light), -1.0),
                         record.axis);
        return record;
    }
    const cml_vector axis = cml_space_direction(space, desc->direction);
    cml_vector_store(from_eye, record.position);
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
                         const cml_space *space, const cml_site *site) {
    const cml_space level = cml_site_space(site, space);
    table->count = 0;
    for (int i = 0; i < lights->count; i++) {
        const cumulus_light *light = lights->all[i];
        if (light != key && brightness(light) > 0.0) {
            struct lamp_record *record = &table->records[table->count];
            const cml_lamp_snapshot snapshot = snapshot_of(light, space);
            *record = record_of(&light->desc, &level,
                                cml_affine_point(site->eye_from_world, snapshot.position));
            record->shadow_channel = light->id % LAMP_SHADOW_CHANNELS;
            table->snapshots[table->count] = snapshot;
            table->lights[table->count] = light;
            table->count += cml_vector_length(cml_vector_of(record->position)) < FARTHEST_M;
        }
    }
}

void cml_lamps_remember(const cml_lamp_table *table, cml_lamp_memory *memory) {
    for (int i = 0; i < table->count; i++) {
        memory->snapshots[table->lights[i]->id] = table->snapshots[i];
    }
}

double cml_lamp_displacement(const cml_lamp_table *table, int index,
                             const cml_lamp_memory *memory) {
    const cml_lamp_snapshot *before = &memory->snapshots[table->lights[index]->id];
    const cml_lamp_snapshot *now = &table->snapshots[index];
    return now->total_change - before->total_change > 1.0
               ? INFINITY
               : cml_vector_distance(now->position, before->position);
}

// No cell of the volume is nearer to the lamp. A cascade is level, and far wider than it is tall.
static double gap_to_cells(const struct lamp_record *lamp, const struct volume_record *volume) {
    const cml_vector offset =
        cml_vector_difference(cml_vector_of(lamp->position), cml_vector_of(volume->centre));
    const double gap_m = cml_vector_length(offset) - volume->radius_m;
    const double height_m =
        volume->world_from_atlas[1][1] * (volume->box_max[1] - volume->box_min[1]);
    return volume->family ? fmax(gap_m, fabs(offset.at[1]) - 0.5 * height_m) : gap_m;
}

static double reach_in(const struct lamp_record *lamp, const struct volume_record *volume) {
    return lamp->range_m + LAMP_SPREAD_CELLS * volume->cell_m;
}

static bool reaches_cells(const struct lamp_record *lamp, const struct volume_record *volume) {
    return gap_to_cells(lamp, volume) < reach_in(lamp, volume);
}

// Only a ring of a cascade is drawn, around the vertical through the eye.
static bool reaches_what_is_drawn(const struct lamp_record *lamp,
                                  const struct volume_record *volume) {
    const double ring_m = hypotf(lamp->position[0], lamp->position[2]);
    const double gap_m = fmax(ring_m - volume->outer_m, volume->inner_m - ring_m);
    return reaches_cells(lamp, volume) && (!volume->family || gap_m < reach_in(lamp, volume));
}

cml_lamp_reach cml_lamps_reaching(const cml_lamp_table *table, const struct volume_record *volume,
                                  double blur_m, const cml_lamp_memory *memory) {
    cml_lamp_reach reach = {0};
    bool is_any_seen = false;
    for (int i = 0; i < table->count; i++) {
        const struct lamp_record *lamp = &table->records[i];
        const cumulus_light *light = table->lights[i];
        if (!reaches_cells(lamp, volume)) {
            continue;
        }
        is_any_seen = is_any_seen || reaches_what_is_drawn(lamp, volume);
        const double nearest_m = fmax(fmax(gap_to_cells(lamp, volume), blur_m),
                                      sqrt((double)lamp->half_size_m[0] * lamp->half_size_m[1]));
        const bool is_directional = lamp->type == LAMP_DIRECTIONAL;
        reach.peak += brightness(light) / (is_directional ? 1.0 : nearest_m * nearest_m);
        const double distance_m =
            cml_vector_distance(cml_vector_of(lamp->position), cml_vector_of(volume->centre)) +
            lamp->half_size_m[0] + lamp->half_size_m[1];
        reach.distance_m = fmax(reach.distance_m, is_directional ? FARTHEST_M : distance_m);
        reach.changed += light->changed;
        reach.jumped += light->jumped;
        reach.moved_m = fmax(reach.moved_m, cml_lamp_displacement(table, i, memory));
    }
    return is_any_seen ? reach : (cml_lamp_reach){0};
}

bool cml_lamps_pass(const cml_lamp_table *table, cml_vector lit, cml_vector obstacle,
                    double clearance_m) {
    const cml_vector offset = cml_vector_difference(obstacle, lit);
    for (int i = 0; i < table->count; i++) {
        const struct lamp_record *lamp = &table->records[i];
        const cml_vector way = lamp->type == LAMP_DIRECTIONAL
                                   ? cml_vector_scaled(table->snapshots[i].to_light, FARTHEST_M)
                                   : cml_vector_difference(table->snapshots[i].position, lit);
        const double share = cml_vector_dot(offset, way) / fmax(cml_vector_dot(way, way), DBL_MIN);
        const cml_vector nearest = cml_vector_scaled(way, fmin(fmax(share, 0.0), 1.0));
        const double size_m = hypotf(lamp->half_size_m[0], lamp->half_size_m[1]);
        const bool is_in_range =
            lamp->type == LAMP_DIRECTIONAL || cml_vector_length(way) < lamp->range_m + clearance_m;
        if (is_in_range && cml_vector_distance(offset, nearest) < clearance_m + size_m) {
            return true;
        }
    }
    return false;
}
