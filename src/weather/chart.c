#include "weather/chart.h"

// After a move through a greater angle, whose cosine this is, a new chart starts so far along that
// no cascade of the old one serves.
static const double LEAST_ROLLING_COSINE = 0.9;
static const double FRESH_START_M = 1e7;

// Turns a vector by the least rotation that takes one unit vector to another.
static cml_vector turned(cml_vector vector, cml_vector from, cml_vector to) {
    const cml_vector sum = cml_vector_moved(from, to, 1.0);
    const cml_vector reflected = cml_vector_moved(
        vector, sum, -cml_vector_dot(sum, vector) / (1.0 + cml_vector_dot(from, to)));
    return cml_vector_moved(reflected, to, 2.0 * cml_vector_dot(from, vector));
}

cml_chart cml_chart_moved(const cml_chart *chart, const cml_mapped_layer *mapped,
                          const cml_site *site) {
    const cml_matrix level = cml_layer_from_level(mapped, site);
    if (!site->is_on_globe) {
        return (cml_chart){{level.at[0][3], level.at[2][3]}, level};
    }
    const cml_matrix *old = &chart->layer_from_chart;
    const cml_vector old_up = cml_matrix_column(*old, 1);
    const cml_vector up = cml_matrix_column(level, 1);
    if (cml_vector_dot(old_up, up) < LEAST_ROLLING_COSINE) {
        return (cml_chart){{chart->foot[0] + FRESH_START_M, 0.0}, level};
    }
    // Only the angle is kept, so that rounding cannot skew the axes over a long flight.
    const cml_vector x = cml_affine_direction(cml_affine_inverse(level),
                                              turned(cml_matrix_column(*old, 0), old_up, up));
    const double scale = 1.0 / hypot(x.at[0], x.at[2]);
    const double cosine = scale * x.at[0];
    const double sine = scale * x.at[2];
    const cml_matrix yaw = {
        {{cosine, 0, -sine, 0}, {0, 1, 0, 0}, {sine, 0, cosine, 0}, {0, 0, 0, 1}}};
    cml_chart moved = {.layer_from_chart = cml_matrix_product(level, yaw)};
    // It rolls at the height of the layer's base.
    const cml_vector way = cml_vector_scaled(
        cml_vector_difference(cml_matrix_column(level, 3), cml_matrix_column(*old, 3)),
        1.0 + mapped->layer->now.base / site->radius_m);
    for (int axis = 0; axis < 2; axis++) {
        moved.foot[axis] = chart->foot[axis] +
                           cml_vector_dot(way, cml_matrix_column(moved.layer_from_chart, 2 * axis));
    }
    return moved;
}
