/* What a query says of the cloud around the camera and the aircraft, a frame or two late. */
#ifndef VIEWER_INSTRUMENTS_H
#define VIEWER_INSTRUMENTS_H

#include "flight.h"

typedef struct instruments {
    cumulus_query *query;
    float camera_extinction; /* per metre */
    float rain, snow;        /* at the camera, in mm/h */
    float sun_at_camera;     /* this and the rest are shares of light */
    float view_ahead;        /* of the aircraft, for INSTRUMENTS_AHEAD_M */
    float aircraft_in_sight;
} instruments;

enum { INSTRUMENTS_AHEAD_M = 500 };

/* Call it after the frame. Complains if it fails. */
bool instruments_update(instruments *dials, const stage *set, const flight *trip);

#endif
