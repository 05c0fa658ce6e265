/* A host that makes calls by lot. Each move starts from values that show cloud to the camera, makes
 * a few of them extreme, and gives the result of its call. Handles may be NULL. */
#ifndef TESTS_ENDURANCE_PLAYER_H
#define TESTS_ENDURANCE_PLAYER_H

#include "support/geometry.h"
#include "target.h"

#include <cumulus/cumulus.h>

enum { PLAYER_WIDTH = 12, PLAYER_HEIGHT = 8, PLAYER_SEATS = 3 };

typedef struct player {
    uint64_t seed;
    cumulus_context *context;
    cumulus_context_desc desc;
    /* Kernels store into the first. The second is drawn into, and the third is multisampled. */
    target canvases[3];
    GLuint depth_texture; /* for the first two */
    cumulus_frame frame;
    int cloudy_frames;

    cumulus_pass *passes[PLAYER_SEATS]; /* by kind */
    cumulus_volume *volumes[PLAYER_SEATS];
    cumulus_light *lights[PLAYER_SEATS];
    cumulus_disturber *disturbers[PLAYER_SEATS];
    cumulus_ripple *ripples[PLAYER_SEATS];
    cumulus_billboards *billboards;
    cumulus_query *query;
    cumulus_weather *weather;
    cumulus_atmosphere *air;
} player;

/* With this handle, or with a new one in its place. */
#define SET_OR_CREATE(kind, handle, desc)          \
    ((handle) ? cumulus_##kind##_set(handle, desc) \
              : cumulus_##kind##_create(self->context, desc, &(handle)))

/* 0 to `count` - 1, entered in the diary. */
int player_choose(player *self, int count);
/* From metres with Y up to the host's axes and unit. */
void player_store_point(const player *self, vector metres, double point[3]);
/* From a place in metres, toward the clouds. */
cumulus_frame player_frame(const player *self, vector eye);
/* Makes one of the numbers extreme, now and then. */
void player_upset(player *self, double *numbers, int count, double least, double most);
/* Fails unless all are finite and at least `least`. */
void assert_sound(const char *name, const float *values, int count, double least);

/* cloud_moves.c */
cumulus_result move_volume(player *self);
cumulus_result move_grid(player *self);
cumulus_result move_shape(player *self);
cumulus_result move_mesh(player *self);
cumulus_result move_automaton(player *self);
cumulus_result move_object(player *self);
cumulus_result move_hull(player *self);
cumulus_result move_ripple(player *self);
cumulus_result move_billboards(player *self);
cumulus_result move_pictures(player *self);
cumulus_result move_cards(player *self);
cumulus_result move_weather(player *self);
cumulus_result move_layers(player *self);
cumulus_result move_offset(player *self);
cumulus_result move_map(player *self);

/* light_moves.c */
cumulus_result move_light(player *self);
cumulus_result move_ambient(player *self);
cumulus_result move_gains(player *self);
cumulus_result move_air(player *self);
cumulus_result move_haze(player *self);
cumulus_result move_heavens(player *self);
cumulus_result move_observer(player *self);
cumulus_result ask_sunlight(player *self);

/* frame_moves.c */
cumulus_result move_pass(player *self);
cumulus_result move_origin(player *self);
cumulus_result move_camera(player *self);
cumulus_result move_frame(player *self);
cumulus_result move_depth(player *self);
cumulus_result draw_picture(player *self);
cumulus_result draw_map(player *self);
cumulus_result ask_clouds(player *self);

#endif
