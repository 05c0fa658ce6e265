#include "edit/track.h"

#include <math.h>
#include <string.h>

cml_vector cml_segment_position(const cml_knot *from, const cml_knot *to, double time) {
    if (time >= to->time || time <= from->time) {
        return time >= to->time ? to->position : from->position;
    }
    return cml_vector_moved(from->position, cml_vector_difference(to->position, from->position),
                            (time - from->time) / (to->time - from->time));
}

cml_vector cml_track_position(const cml_track *track, double time, cml_vector velocity) {
    const cml_knot *knot = &track->knots[track->count - 1];
    for (; knot > track->knots; knot--) {
        if (knot[-1].time <= time) {
            return cml_segment_position(&knot[-1], knot, time);
        }
    }
    return cml_vector_moved(knot->position, velocity, time - knot->time);
}

static void drop(cml_track *track, int first, int count) {
    track->count -= count;
    memmove(&track->knots[first], &track->knots[first + count],
            (size_t)(track->count - first) * sizeof(cml_knot));
    track->knots[0].is_joined = false;
}

void cml_track_trim(cml_track *track, double time, double memory_s) {
    while (track->count > 0 && track->knots[track->count - 1].time > time) {
        cml_knot *last = &track->knots[track->count - 1];
        if (last->is_joined && last[-1].time < time) {
            last->position = cml_segment_position(&last[-1], last, time);
            last->time = time;
        } else {
            track->count--;
        }
    }
    int old = 0;
    while (old < track->count && track->knots[old].time < time - memory_s) {
        old++;
    }
    // The last of those may start a segment that is still remembered, or the next.
    if (old > 1) {
        drop(track, 0, old - 1);
    }
}

double cml_knot_turn(const cml_knot *a, const cml_knot *b) {
    double most = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        const cml_vector change =
            cml_vector_difference(cml_vector_of(a->axes[axis]), cml_vector_of(b->axes[axis]));
        const double square = cml_vector_dot(change, change);
        most = square > most ? square : most;
    }
    return sqrt(most);
}

static double error_of_leaving_out(const cml_knot *from, const cml_knot *knot, const cml_knot *to) {
    return cml_vector_distance(knot->position, cml_segment_position(from, to, knot->time)) +
           cml_knot_turn(knot, to);
}

// Joins the two segments that are most like one, or if none meet, forgets the oldest knot.
static void make_room(cml_track *track) {
    int chosen = 0;
    double least_m = INFINITY;
    for (int i = 1; i + 1 < track->count; i++) {
        const cml_knot *knot = &track->knots[i];
        if (knot->is_joined && knot[1].is_joined) {
            const double error_m = error_of_leaving_out(&knot[-1], knot, &knot[1]);
            chosen = error_m < least_m ? i : chosen;
            least_m = fmin(least_m, error_m);
        }
    }
    drop(track, chosen, 1);
}

static cml_vector velocity_between(const cml_knot *from, const cml_knot *to) {
    return cml_vector_scaled(cml_vector_difference(to->position, from->position),
                             1.0 / (to->time - from->time));
}

// Whether the latest segment can grow to the knot.
static bool stays_on_course(const cml_track *track, const cml_knot *knot, double tolerance_m) {
    const cml_knot *last = &track->knots[track->count - 1];
    if (!last->is_joined || last[-1].time == last->time) {
        return false;
    }
    const cml_vector velocity = velocity_between(&last[-1], knot);
    for (int axis = 0; axis < 3; axis++) {
        if (velocity.at[axis] < track->least_velocity.at[axis] ||
            velocity.at[axis] > track->most_velocity.at[axis]) {
            return false;
        }
    }
    return cml_knot_turn(knot, &last[-1]) <= tolerance_m;
}

// Limits the velocity of the segment from the track's last knot, so that it passes close to `knot`.
// If `is_longer`, the earlier limits hold too.
static void narrow_course(cml_track *track, const cml_knot *knot, double tolerance_m,
                          bool is_longer) {
    const cml_knot *start = &track->knots[track->count - 1];
    const cml_vector velocity = velocity_between(start, knot);
    // The error may lie along two axes at once, so each gets 1 / sqrt(2) of the tolerance.
    const double leeway = sqrt(0.5) * tolerance_m / (knot->time - start->time);
    for (int axis = 0; axis < 3; axis++) {
        double *least = &track->least_velocity.at[axis];
        double *most = &track->most_velocity.at[axis];
        *least = fmax(velocity.at[axis] - leeway, is_longer ? *least : -INFINITY);
        *most = fmin(velocity.at[axis] + leeway, is_longer ? *most : INFINITY);
    }
}

void cml_track_extend(cml_track *track, const cml_knot *knot, double tolerance_m) {
    cml_knot next = *knot;
    next.is_joined = next.is_joined && track->count > 0;
    if (track->count > 0) {
        cml_knot *last = &track->knots[track->count - 1];
        const double elapsed = next.time - last->time;
        if (elapsed == 0.0) {
            if (cml_vector_equals(next.position, last->position) &&
                cml_knot_turn(&next, last) == 0.0) {
                return;
            }
            // Moves while the clock stands still make one segment, for none of them would heal.
            const bool is_instant = !last->is_joined || last[-1].time == last->time;
            next.is_joined = next.is_joined && last->is_joined;
            track->count -= is_instant;
        } else {
            const bool is_longer = next.is_joined && stays_on_course(track, &next, tolerance_m);
            track->count -= is_longer;
            narrow_course(track, &next, tolerance_m, is_longer);
        }
    }
    if (track->count == CML_TRACK_KNOTS) {
        make_room(track);
    }
    track->knots[track->count++] = next;
}

int cml_track_shortcut(const cml_track *track, int first, double tolerance_m) {
    const cml_knot *knots = track->knots;
    int last = first + 1;
    for (; last + 1 < track->count && knots[last + 1].is_joined; last++) {
        for (int i = first + 1; i <= last; i++) {
            if (error_of_leaving_out(&knots[first], &knots[i], &knots[last + 1]) > tolerance_m) {
                return last;
            }
        }
    }
    return last;
}
