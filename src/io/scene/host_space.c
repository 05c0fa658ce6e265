#include "io/scene/host_space.h"

#include "io/scene/numbers.h"

#include <float.h>
#include <string.h>

enum { TRANSLATION = 12 };

/* Subtraction, unlike negation, never gives -0. */
static void reorient_pair(cml_io_axis_change change, double *y, double *z) {
    const double old_y = *y;
    if (change == CML_IO_TO_Z_UP) {
        *y = 0.0 - *z;
        *z = old_y;
    } else if (change == CML_IO_TO_Y_UP) {
        *y = *z;
        *z = 0.0 - old_y;
    }
}

void cml_io_reorient_doubles(cml_io_axis_change change, double vector[3]) {
    reorient_pair(change, &vector[1], &vector[2]);
}

void cml_io_reorient_columns(cml_io_axis_change change, double matrix[16]) {
    for (size_t column = 0; column < 4; column++) {
        cml_io_reorient_doubles(change, &matrix[4 * column]);
    }
}

/* For a matrix whose inputs and outputs both change axes. Its translation stays. */
static void reorient_linear_part(cml_io_axis_change change, double matrix[12]) {
    for (size_t column = 0; column < 3; column++) {
        cml_io_reorient_doubles(change, &matrix[4 * column]);
    }
    for (size_t row = 0; row < 3; row++) {
        reorient_pair(change, &matrix[4 + row], &matrix[8 + row]);
    }
}

cml_io_space cml_io_space_of(const cumulus_context *context) {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    cumulus_context_get(context, &desc);
    const bool is_z_up = desc.up_axis == CUMULUS_UP_Z;
    cml_io_space space = {.to_host = is_z_up ? CML_IO_TO_Z_UP : CML_IO_SAME_AXES,
                          .to_file = is_z_up ? CML_IO_TO_Y_UP : CML_IO_SAME_AXES,
                          .metres_per_unit = desc.metres_per_unit};
    cumulus_context_get_origin(context, space.origin);
    space.is_centred = desc.world == CUMULUS_WORLD_CENTRED;
    if (space.is_centred) {
        cumulus_place anchor;
        cumulus_place_init(&anchor, sizeof anchor);
        cumulus_place_from_geodetic(context, desc.latitude, desc.longitude, 0.0, &anchor);
        memcpy(space.anchor, anchor.transform, sizeof space.anchor);
    }
    return space;
}

/* Turns a vector as the anchor is turned, or back. */
static void turn(const cml_io_space *space, bool is_back, double vector[3]) {
    const double given[3] = {vector[0], vector[1], vector[2]};
    for (size_t row = 0; row < 3 && space->is_centred; row++) {
        vector[row] = 0.0;
        for (size_t i = 0; i < 3; i++) {
            vector[row] += space->anchor[is_back ? 4 * row + i : 4 * i + row] * given[i];
        }
    }
}

static bool are_equal(const double *left, const double *right, size_t count) {
    size_t same = 0;
    while (same < count && left[same] == right[same]) {
        same++;
    }
    return same == count;
}

/* If `current` converts to the host's `values`, puts it in their place. Turning there and back
 * would not give it exactly. */
static bool keep(const cml_io_space *space, void (*to_host)(const cml_io_space *, double *),
                 const double *current, double *values, size_t count) {
    double converted[16];
    memcpy(converted, current, count * sizeof *current);
    to_host(space, converted);
    const bool is_kept = space->is_centred && are_equal(converted, values, count);
    if (is_kept) {
        memcpy(values, current, count * sizeof *current);
    }
    return is_kept;
}

void cml_io_vector_to_host(const cml_io_space *space, double vector[3]) {
    cml_io_reorient_doubles(space->to_host, vector);
    turn(space, false, vector);
}

void cml_io_vector_to_file(const cml_io_space *space, const double current[3], double vector[3]) {
    if (!keep(space, cml_io_vector_to_host, current, vector, 3)) {
        turn(space, true, vector);
        cml_io_reorient_doubles(space->to_file, vector);
    }
}

void cml_io_direction_to_host(const cml_io_space *space, float direction[3]) {
    double exact[3] = {direction[0], direction[1], direction[2]};
    cml_io_vector_to_host(space, exact);
    for (int axis = 0; axis < 3; axis++) {
        direction[axis] = (float)exact[axis];
    }
}

void cml_io_direction_to_file(const cml_io_space *space, const float current[3],
                              float direction[3]) {
    float converted[3] = {current[0], current[1], current[2]};
    cml_io_direction_to_host(space, converted);
    const bool is_kept = space->is_centred && converted[0] == direction[0] &&
                         converted[1] == direction[1] && converted[2] == direction[2];
    double exact[3] = {direction[0], direction[1], direction[2]};
    turn(space, true, exact);
    cml_io_reorient_doubles(space->to_file, exact);
    for (int axis = 0; axis < 3; axis++) {
        direction[axis] = is_kept ? current[axis] : (float)exact[axis];
    }
}

/* The file's origin is at minus this. */
static double offset_of(const cml_io_space *space, int axis) {
    return space->is_centred ? -space->anchor[TRANSLATION + axis] : space->origin[axis];
}

static double units_of(const cml_io_space *space, int axis, double metres) {
    return metres / space->metres_per_unit - offset_of(space, axis);
}

static double metres_of(const cml_io_space *space, int axis, double current, double units) {
    if (units_of(space, axis, current) == units) {
        return current;
    }
    const double metres = (units + offset_of(space, axis)) * space->metres_per_unit;
    for (int digits = 1; digits < DBL_DECIMAL_DIG; digits++) {
        const double rounded = cml_io_round_to_digits(metres, digits);
        if (units_of(space, axis, rounded) == units) {
            return rounded;
        }
    }
    return metres;
}

void cml_io_position_to_host(const cml_io_space *space, double point[3]) {
    cml_io_vector_to_host(space, point);
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = units_of(space, axis, point[axis]);
    }
}

void cml_io_position_to_file(const cml_io_space *space, const double current[3], double point[3]) {
    if (keep(space, cml_io_position_to_host, current, point, 3)) {
        return;
    }
    double turned[3];
    memcpy(turned, current, sizeof turned);
    cml_io_vector_to_host(space, turned);
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = metres_of(space, axis, turned[axis], point[axis]);
    }
    turn(space, true, point);
    cml_io_reorient_doubles(space->to_file, point);
}

static void linear_part_to_host(const cml_io_space *space, double matrix[12]) {
    reorient_linear_part(space->to_host, matrix);
    for (size_t column = 0; column < 3; column++) {
        turn(space, false, &matrix[4 * column]);
    }
}

void cml_io_transform_to_host(const cml_io_space *space, double matrix[16]) {
    linear_part_to_host(space, matrix);
    cml_io_position_to_host(space, &matrix[TRANSLATION]);
}

void cml_io_transform_to_file(const cml_io_space *space, const double current[16],
                              double matrix[16]) {
    if (!keep(space, linear_part_to_host, current, matrix, TRANSLATION)) {
        for (size_t column = 0; column < 3; column++) {
            turn(space, true, &matrix[4 * column]);
        }
        reorient_linear_part(space->to_file, matrix);
    }
    cml_io_position_to_file(space, &current[TRANSLATION], &matrix[TRANSLATION]);
}
