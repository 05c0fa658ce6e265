#include "edit/disturber.h"

#include <math.h>

// Floats can still square it.
static const double LARGEST_M = 1e15;

// The greatest row sum of the axes' dot products bounds the square of their greatest stretch
// (Gershgorin), and is that square if they are at right angles.
static double radius_of(const cml_knot *knot) {
    double most = 0.0;
    for (int row = 0; row < 3; row++) {
        double sum = 0.0;
        for (int column = 0; column < 3; column++) {
            sum += fabs(
                cml_vector_dot(cml_vector_of(knot->axes[row]), cml_vector_of(knot->axes[column])));
        }
        most = fmax(most, sum);
    }
    return sqrt(most);
}

// Where the transform alone puts it.
static cml_knot knot_at_start(const cumulus_disturber *disturber, const cml_space *space) {
    const cml_matrix world_from_local = cml_space_placement(space, disturber->desc.transform);
    cml_knot knot = {.time = disturber->desc.start_time,
                     .position = cml_affine_point(world_from_local, disturber->hull.middle)};
    for (int axis = 0; axis < 3; axis++) {
        const cml_vector column = cml_matrix_column(world_from_local, axis);
        const double scale = fmin(disturber->hull.radius_m, LARGEST_M / cml_vector_length(column));
        cml_vector_store(cml_vector_scaled(column, scale), knot.axes[axis]);
    }
    knot.radius_m = (float)radius_of(&knot);
    return knot;
}

static cml_vector velocity_of(const cumulus_disturber *disturber, const cml_space *space) {
    const double *given = disturber->desc.velocity;
    return cml_affine_direction(space->world_from_axes,
                                (cml_vector){{given[0], given[1], given[2]}});
}

// Returns how far that has moved any of its tunnel's wall.
static double follow(cumulus_disturber *disturber, const cml_space *space, double time,
                     double cell_m) {
    const cumulus_disturber_desc *desc = &disturber->desc;
    cml_track *track = &disturber->track;
    const cml_vector velocity = velocity_of(disturber, space);
    cml_knot knot = knot_at_start(disturber, space);
    const double tolerance_m = CML_PATH_TOLERANCE * fmax(knot.radius_m + desc->margin, cell_m);
    disturber->tolerance_m = tolerance_m;
    knot.is_joined = disturber->was_enabled && !desc->has_jumped;
    if (disturber->disabled_time > knot.time && disturber->disabled_time <= time) {
        knot.position =
            cml_vector_moved(knot.position, velocity, disturber->disabled_time - knot.time);
        knot.time = disturber->disabled_time;
    }
    const bool is_flying = time > knot.time && cml_vector_length(velocity) > 0.0;
    // A flight is known from its start, whether or not a frame has seen that.
    if (is_flying && (track->count == 0 || track->knots[track->count - 1].time <= knot.time)) {
        cml_track_extend(track, &knot, tolerance_m);
        knot.is_joined = true;
    }
    knot.position = cml_vector_moved(knot.position, velocity, fmax(time - knot.time, 0.0));
    knot.time = time;
    double travel_m = knot.radius_m + desc->margin;
    if (knot.is_joined && track->count > 0) {
        const cml_knot *last = &track->knots[track->count - 1];
        travel_m = cml_vector_distance(knot.position, last->position) + cml_knot_turn(&knot, last);
    }
    cml_track_extend(track, &knot, tolerance_m);
    return travel_m;
}

static void bound(cumulus_disturber *disturber, double time) {
    const cml_track *track = &disturber->track;
    const cml_knot *knots = track->knots;
    const double healed_time = time - disturber->desc.heal_time;
    const bool is_clipped = track->count > 1 && knots[1].is_joined && knots[0].time < healed_time;
    const cml_vector first =
        is_clipped ? cml_segment_position(&knots[0], &knots[1], healed_time) : knots[0].position;
    const cml_vector last = knots[track->count - 1].position;
    disturber->centre = cml_vector_moved(first, cml_vector_difference(last, first), 0.5);
    double furthest_m = cml_vector_distance(first, disturber->centre);
    disturber->size_m = knots[0].radius_m;
    for (int i = 1; i < track->count; i++) {
        const cml_vector offset = cml_vector_difference(knots[i].position, disturber->centre);
        furthest_m = fmax(furthest_m, cml_vector_length(offset));
        disturber->size_m = fmax(disturber->size_m, knots[i].radius_m);
    }
    disturber->radius_m = furthest_m + disturber->size_m;
}

double cml_disturber_advance(cumulus_disturber *disturber, const cml_space *space, double time,
                             double cell_m) {
    const bool is_enabled = disturber->desc.enabled && disturber->hull.radius_m > 0.0;
    cml_track *track = &disturber->track;
    // The track may have forgotten the part of a flight that the clock goes back to.
    if (track->count > 0 && time < track->knots[track->count - 1].time &&
        track->knots[0].time > disturber->desc.start_time &&
        cml_vector_length(velocity_of(disturber, space)) > 0.0) {
        track->count = 0;
    }
    cml_track_trim(track, time, disturber->desc.heal_time);
    double travel_m = 0.0;
    if (is_enabled) {
        travel_m = follow(disturber, space, time, cell_m);
    } else if (!disturber->desc.enabled) {
        disturber->disabled_time = time;
    }
    disturber->was_enabled = is_enabled;
    disturber->desc.has_jumped = 0;
    if (track->count > 0) {
        bound(disturber, time);
    }
    return travel_m;
}
