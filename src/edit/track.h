// The path that something has taken, as a polyline whose vertices are called knots. A straight
// flight is one segment however long it lasts, and however many frames it has.
#ifndef CML_EDIT_TRACK_H
#define CML_EDIT_TRACK_H

#include "core/matrix.h"

enum { CML_TRACK_KNOTS = 64 };

typedef struct cml_knot {
    double time;
    cml_vector position;
    float axes[3][3]; // of what is there, in metres; the segment that ends here has them too
    float radius_m;   // of a sphere around that
    bool is_joined;   // it came from the knot before
} cml_knot;

// Empty when all zero.
typedef struct cml_track {
    int count;
    // With a velocity between these, the latest segment passes close to every position merged into
    // it.
    cml_vector least_velocity, most_velocity;
    cml_knot knots[CML_TRACK_KNOTS];
} cml_track;

// Forgets what is after `time`, and the segments that ended more than `memory_s` before it.
void cml_track_trim(cml_track *track, double time, double memory_s);
// Goes on to a knot that is not earlier than the last. While there is room, segments stray from the
// way that was taken by about `tolerance_m` at most.
void cml_track_extend(cml_track *track, const cml_knot *knot, double tolerance_m);

// The last knot that a straight segment from knot `first` can reach, if it is to pass within
// `tolerance_m` of those between. The knot after `first` must be joined to it.
int cml_track_shortcut(const cml_track *track, int first, double tolerance_m);

// How far the thing's surface is moved by its turn, or its change of size, between two knots.
double cml_knot_turn(const cml_knot *a, const cml_knot *b);
// The position at a time between two knots.
cml_vector cml_segment_position(const cml_knot *from, const cml_knot *to, double time);
// The track must have a knot. Before the first, the thing is taken to have had `velocity`.
cml_vector cml_track_position(const cml_track *track, double time, cml_vector velocity);

#endif
