/* The motion that every scene is measured under: a function of the frame's number alone, at 60
 * frames a second. Those before frame 0 serve to warm up. */
#ifndef BENCH_FLIGHT_H
#define BENCH_FLIGHT_H

#include "extras.h"
#include "lamps.h"
#include "obstacles.h"
#include "traffic.h"
#include "transition.h"

enum { FRAMES_PER_SECOND = 60, FRAMES_PER_LOOP = 360, FAST_FLIGHT_M_PER_S = 250 };

typedef enum flight_style { FLIGHT_CIRCLING, FLIGHT_STRAIGHT, FLIGHT_VIOLENT } flight_style;

typedef struct flight {
    const stage *set;
    int frames;         /* those that are measured, from 0 */
    cumulus_light *sun; /* NULL unless it moves */
    cumulus_light_desc first_sun;
    cumulus_atmosphere *atmosphere; /* in place of `sun`, if the scene has one */
    cumulus_heavens first_heavens;
    flight_style style;
    cumulus_scene_view start; /* frame 0's */
    level_frame ground;       /* under it */
    obstacles scenery;
    transition *change; /* or NULL */
    lamps added;
    traffic flying;
    extras asked; /* only in the frames that are timed */
} flight;

/* The camera flies a level circle, 95 m across, through the scene's position, and looks from side
 * to side once in each loop. */
cumulus_scene_view flight_view(const cumulus_scene_view *start, int index);

/* The same, but it flies level and straight ahead at 250 m/s. */
cumulus_scene_view flight_straight_view(const cumulus_scene_view *start, int index);

/* It flies likewise, while the camera spins to the right at 90 degrees a second. */
cumulus_scene_view flight_violent_view(const cumulus_scene_view *start, int index);

/* Whichever of those is the flight's, in the level frame `ground`. */
cumulus_scene_view flight_view_at(const flight *route, int index);

/* A circling flight from the scene's own view. Complains if the sun is to move and there is none.
 */
bool flight_plan(flight *route, const stage *set, int frames, bool moving_sun);

/* Draws the flight's geometry, if it has any, into the bound framebuffer. */
void flight_draw_scenery(const flight *route, int index, const cumulus_frame *frame);

/* Everything that precedes the frame's cumulus_render. */
bool flight_begin_frame(const flight *route, int index, cumulus_frame *frame);

/* Draws frames `first` to `last`, both included. */
bool flight_draw(const flight *route, cumulus_pass *pass, int first, int last);

#endif
