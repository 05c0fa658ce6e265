/* A script that uses every feature, in steps. Only a step's last call may allocate. Steps
 * assert nothing, so they can fail, be taken again, and run on any thread. */
#ifndef TESTS_ENDURANCE_TOUR_H
#define TESTS_ENDURANCE_TOUR_H

#include "target.h"

#include <cumulus/cumulus.h>

enum { TOUR_WIDTH = 8, TOUR_HEIGHT = 6, TOUR_FLOATS = 4 * TOUR_WIDTH * TOUR_HEIGHT };

typedef struct tour {
    cumulus_context_desc desc;
    cumulus_grid grid;
    int keyframe_count;
    cumulus_mesh mesh;
    /* One for each way to composite: image stores, blending, and multisampled blending. */
    target canvases[3];
    cumulus_frame frame;

    cumulus_context *context;
    cumulus_pass *reference;
    cumulus_pass *view;
    cumulus_pass *shadow;
    cumulus_pass *environment;
    cumulus_volume *volumes[2];
    cumulus_disturber *disturber;
    cumulus_ripple *ripple;
    cumulus_light *lights[2];
    cumulus_billboards *billboards;
    cumulus_query *query;
    cumulus_weather *weather;
    uint8_t state[1 << 13]; /* the weather's */
    size_t state_size;
    cumulus_atmosphere *air;
    void *tables;
} tour;

typedef struct tour_step {
    const char *name;
    cumulus_result (*take)(tour *trip);
} tour_step;

/* The first makes the context, and the second the reference pass. */
extern const tour_step TOUR_STEPS[];
extern const int TOUR_STEP_COUNT;

/* In the current GL context. It lasts until the test ends, and its context is destroyed then. */
tour *tour_create(cumulus_context_desc desc);
/* Destroys each handle but the context, so that the tour can go on from its second step. */
void tour_destroy_handles(tour *trip);
/* Destroys the context alone, so that the tour can start again. */
void tour_end(tour *trip);

/* Draws the world as it is into the first canvas, with no history and exact light. */
cumulus_result tour_draw_reference(tour *trip);

#endif
