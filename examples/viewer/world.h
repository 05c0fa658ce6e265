/* An open scene, with the passes and queries that the viewer adds to its context. The functions
 * complain when they fail. */
#ifndef VIEWER_WORLD_H
#define VIEWER_WORLD_H

#include "brush.h"
#include "flight.h"
#include "instruments.h"
#include "land.h"
#include "stage.h"
#include "surroundings.h"

typedef struct world {
    stage set;
    cumulus_pass *view_pass;
    cumulus_pass *shadow_pass;
    /* Each is seen from what it lights, which may be on the other side of the clouds. */
    surroundings ground_environment;
    surroundings flight_environment;
    flight trip;
    instruments dials;
    painting canvas;
    float hour;
    bool has_terrain;
    land_window shading_land;
    bool is_edited; /* since it was opened or saved; moving the camera does not count */
} world;

/* A NULL path gives the default sky. NULL if it fails. */
world *world_open(const char *path, const stage_options *options);
/* NULL is allowed. */
void world_close(world *sky);

/* As cumulus_scene_add and cumulus_scene_remove. */
bool world_add(world *sky, const char *kind, const char *const *keys);
bool world_remove(world *sky, const void *handle);

/* The scene's weather, which is added if it has none. NULL if that fails. */
cumulus_weather *world_weather(world *sky);

bool world_save(world *sky, const char *path);

#endif
