#include "edit/track.h"

#include <math.h>
#include <string.h>

cml_vector cml_leg_place(const cml_knot *from, const cml_knot *to, double time) {
    if (time >= to->time || time <= from->time) {
        return time >= to->time ? to->place : from->place;
    }
    return cml_vector_moved(from->place, cml_vector_difference(to->place, from->place),
                            (time - from->time) / (to->time - from->time));
}

cml_vector cml_track_place(const cml_track *track, double time, cml_vector velocity) {
    const cml_knot *knot = &track->knots[track->count - 1];
    for (; knot > track->knots; knot--) {
        if (knot[-1].time <= time) {
            return cml_leg_place(&knot[-1], knot, time);
        }
    }
    return cml_vector_moved(knot->place, velocity, time - knot->time);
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
            last->place = cml_leg_place(&last[-1], last, time);
            last->time = time;
        } else {
            track->count--;
        }
    }
    int old = 0;
    while (old < track->count && track->knots[old].time < time - memory_s) {
        old++;
    }
    // The last of those may start a leg that is still remembered, or the next.
    if (old > 1) {
        drop(track, 0, old - 1);
    }
}

// How far a turn or a change of size moves the thing's surface.
static double turn_between(const cml_knot *a, const cml_knot *b) {
    double most_m = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        most_m = fmax(most_m, cml_vector_distance(cml_vector_of(a->axes[axis]),
                                                  cml_vector_of(b->axes[axis])));
    }
    return most_m;
}

// Joins the two legs that are most like one, or if none meet, forgets the oldest knot.
static void make_room(cml_track *track) {
    int chosen = 0;
    double least_m = INFINITY;
    for (int i = 1; i + 1 < track->count; i++) {
        const cml_knot *knot = &track->knots[i];
        if (knot->is_joined && knot[1].is_joined) {
            const cml_vector straight = cml_leg_place(&knot[-1], &knot[1], knot->time);
            const double error_m =
                cml_vector_distance(knot->place, straight) + turn_between(knot, &knot[1]);
            chosen = error_m < least_m ? i : chosen;
            least_m = fmin(least_m, error_m);
        }
    }
    drop(track, chosen, 1);
}

// Whether the latest leg can grow to the knot. A bend is four times as far from its first heading
// as from its chord, so this is strict but for a zigzag.
static bool stays_on_course(const cml_track *track, const cml_knot *knot, double tolerance_m) {
    const cml_knot *last = &track->knots[track->count - 1];
    if (!last->is_joined) {
        return false;
    }
    const cml_knot *start = &last[-1];
    const cml_vector ahead =
        cml_vector_moved(start->place, track->velocity, knot->time - start->time);
    return cml_vector_distance(knot->place, ahead) + turn_between(knot, start) <= tolerance_m;
}

void cml_track_extend(cml_track *track, const cml_knot *knot, double tolerance_m) {
    cml_knot next = *knot;
    next.is_joined = next.is_joined && track->count > 0;
    if (track->count > 0) {
        cml_knot *last = &track->knots[track->count - 1];
        const double elapsed = next.time - last->time;
        if (elapsed == 0.0) {
            if (cml_vector_equals(next.place, last->place) && turn_between(&next, last) == 0.0) {
                return;
            }
            // Moves while the clock stands still make one leg, for none of them would heal.
            const bool is_instant = !last->is_joined || last[-1].time == last->time;
            next.is_joined = next.is_joined && last->is_joined;
            track->count -= is_instant;
        } else if (next.is_joined && stays_on_course(track, &next, tolerance_m)) {
            track->count--;
        } else {
            track->velocity =
                cml_vector_scaled(cml_vector_difference(next.place, last->place), 1.0 / elapsed);
        }
    }
    if (track->count == CML_TRACK_KNOTS) {
        make_room(track);
    }
    track->knots[track->count++] = next;
}
