// An object that parts cloud, and the path that it has taken.
#ifndef CML_EDIT_DISTURBER_H
#define CML_EDIT_DISTURBER_H

#include "edit/hull.h"
#include "edit/track.h"

#include <cumulus/disturber.h>

// How far a tunnel may stray from the true path, as a share of its least half width.
#define CML_PATH_TOLERANCE 0.25

struct cumulus_disturber {
    cumulus_context *context;
    int id; // its place in the list, and its hull's on the GPU
    cumulus_disturber_desc desc;
    cml_hull hull;
    bool is_hull_sent;
    cml_track track;      // of the hull's middle, in the world
    double tolerance_m;   // of its latest segment
    bool was_enabled;     // in the latest frame
    double disabled_time; // of the latest frame in which it was, or minus infinity
    // A sphere that holds all of its tunnel, in still air and without its margin.
    cml_vector centre;
    double radius_m;
    double size_m; // the greatest radius that its hull has had there
};

// Adds its position at `time` to its track. No cloud has cells finer than `cell_m`. Returns how far
// its surface has moved.
double cml_disturber_advance(cumulus_disturber *disturber, const cml_space *space, double time,
                             double cell_m);

#endif
