#include "weather/wind.h"

static const double FULL_TURN = 6.283185307179586;

typedef struct quaternion {
    cml_vector axis; // times the sine of half the angle
    double cosine;
} quaternion;

static cml_vector cross(cml_vector a, cml_vector b) {
    return (cml_vector){{a.at[1] * b.at[2] - a.at[2] * b.at[1],
                         a.at[2] * b.at[0] - a.at[0] * b.at[2],
                         a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

// The rotation `second` after `first`.
static quaternion product(quaternion second, quaternion first) {
    const cml_vector sum =
        cml_vector_moved(cml_vector_scaled(first.axis, second.cosine), second.axis, first.cosine);
    return (quaternion){cml_vector_moved(sum, cross(second.axis, first.axis), 1.0),
                        second.cosine * first.cosine - cml_vector_dot(second.axis, first.axis)};
}

// Going east is turning about the anchor's north, and going south about its east.
static cml_vector axis_of(cml_vector offset) {
    return (cml_vector){{offset.at[2], offset.at[1], -offset.at[0]}};
}

static cml_vector offset_about(cml_vector axis) {
    return (cml_vector){{-axis.at[2], axis.at[1], axis.at[0]}};
}

// The rotation of `offset` times `factor`, in the anchor's axes. Whole turns are taken off the
// exact product, so that a layer still moves evenly after 1e12 s.
static quaternion rotation_of(const cml_wind_frame *frame, cml_vector offset, double factor) {
    const double length = cml_vector_length(offset);
    if (length == 0.0) {
        return (quaternion){.cosine = 1.0};
    }
    const double rounded_m = length * factor;
    const double arc_m =
        fmod(rounded_m, FULL_TURN * frame->radius_m) + fma(length, factor, -rounded_m);
    const double half_angle = 0.5 * arc_m / frame->radius_m;
    return (quaternion){cml_vector_scaled(axis_of(offset), sin(half_angle) / length),
                        cos(half_angle)};
}

// The short way round.
static cml_vector offset_of(const cml_wind_frame *frame, quaternion rotation) {
    const double sine = cml_vector_length(rotation.axis);
    if (sine == 0.0) {
        return (cml_vector){{0}};
    }
    const double angle = copysign(2.0 * atan2(sine, fabs(rotation.cosine)), rotation.cosine);
    return offset_about(cml_vector_scaled(rotation.axis, angle * frame->radius_m / sine));
}

cml_wind_frame cml_wind_frame_of(const cml_site *site) {
    if (!site->is_on_globe) {
        return (cml_wind_frame){0};
    }
    return (cml_wind_frame){.is_on_globe = true,
                            .radius_m =
                                cml_vector_length(cml_matrix_column(site->planet_from_anchor, 3)),
                            .planet_from_anchor = cml_affine_linear_part(site->planet_from_anchor)};
}

cml_vector cml_wind_carry(const cml_wind_frame *frame, cml_vector offset, const double wind[3],
                          double seconds) {
    if (!frame->is_on_globe) {
        return (cml_vector){
            {offset.at[0] + wind[0] * seconds, 0.0, offset.at[2] + wind[2] * seconds}};
    }
    if (seconds == 0.0) {
        return offset;
    }
    const quaternion blown = rotation_of(frame, (cml_vector){{wind[0], 0.0, wind[2]}}, seconds);
    return offset_of(frame, product(blown, rotation_of(frame, offset, 1.0)));
}

cml_matrix cml_wind_carriage(const cml_wind_frame *frame, cml_vector offset) {
    if (!frame->is_on_globe) {
        return cml_translation(offset);
    }
    const quaternion rotation = rotation_of(frame, offset, 1.0);
    const cml_vector axis = cml_affine_direction(frame->planet_from_anchor, rotation.axis);
    cml_matrix carriage = cml_scaling(1, 1, 1);
    for (int column = 0; column < 3; column++) {
        const cml_vector sideways = cross(axis, cml_matrix_column(carriage, column));
        const cml_vector moved = cml_vector_moved(cross(axis, sideways), sideways, rotation.cosine);
        for (int row = 0; row < 3; row++) {
            carriage.at[row][column] += 2.0 * moved.at[row];
        }
    }
    return carriage;
}
