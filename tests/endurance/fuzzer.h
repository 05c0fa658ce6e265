/* A host that calls the API at random. Each action starts from values that show cloud to the
 * camera, makes a few of them extreme, and gives the result of its call. Handles may be NULL. */
#ifndef TESTS_ENDURANCE_FUZZER_H
#define TESTS_ENDURANCE_FUZZER_H

#include "support/geometry.h"
#include "target.h"

#include <cumulus/cumulus.h>

enum { FUZZER_WIDTH = 12, FUZZER_HEIGHT = 8, HANDLES_PER_KIND = 3 };

typedef struct fuzzer {
    uint64_t seed;
    cumulus_context *context;
    cumulus_context_desc desc;
    /* The usual origin: 0, or in a centred world the north pole, where the up axis is up. */
    double home[3];
    /* One for each way to composite: image stores, blending, and multisampled blending. */
    target canvases[3];
    GLuint depth_texture; /* for the first two */
    cumulus_frame frame;
    int cloudy_frames;

    cumulus_pass *passes[HANDLES_PER_KIND]; /* by kind */
    cumulus_volume *volumes[HANDLES_PER_KIND];
    cumulus_light *lights[HANDLES_PER_KIND];
    cumulus_disturber *disturbers[HANDLES_PER_KIND];
    cumulus_ripple *ripples[HANDLES_PER_KIND];
    cumulus_billboards *billboards;
    cumulus_query *query;
    cumulus_weather *weather;
    cumulus_atmosphere *air;
} fuzzer;

/* With this handle, or with a new one in its place. */
#define SET_OR_CREATE(kind, handle, desc)          \
    ((handle) ? cumulus_##kind##_set(handle, desc) \
              : cumulus_##kind##_create(self->context, desc, &(handle)))

/* 0 to `count` - 1, entered in the call log. */
int fuzzer_choose(fuzzer *self, int count);
/* From metres with Y up to the host's axes and unit. */
void fuzzer_store_point(const fuzzer *self, vector metres, double point[3]);
/* From a place in metres, toward the clouds. */
cumulus_frame fuzzer_frame(const fuzzer *self, vector eye);
/* Makes one of the numbers extreme, now and then. */
void fuzzer_perturb(fuzzer *self, double *numbers, int count, double least, double most);
/* Fails unless all are finite and at least `least`. */
void assert_finite(const char *name, const float *values, int count, double least);

/* cloud_actions.c */
cumulus_result fuzz_volume(fuzzer *self);
cumulus_result fuzz_grid(fuzzer *self);
cumulus_result fuzz_shape(fuzzer *self);
cumulus_result fuzz_mesh(fuzzer *self);
cumulus_result fuzz_automaton(fuzzer *self);
cumulus_result fuzz_object(fuzzer *self);
cumulus_result fuzz_hull(fuzzer *self);
cumulus_result fuzz_ripple(fuzzer *self);
cumulus_result fuzz_billboards(fuzzer *self);
cumulus_result fuzz_pictures(fuzzer *self);
cumulus_result fuzz_cards(fuzzer *self);
cumulus_result fuzz_weather(fuzzer *self);
cumulus_result fuzz_layers(fuzzer *self);
cumulus_result fuzz_offset(fuzzer *self);
cumulus_result ask_layer(fuzzer *self);
cumulus_result fuzz_map(fuzzer *self);
cumulus_result fuzz_patch(fuzzer *self);
cumulus_result fuzz_timeline(fuzzer *self);
cumulus_result fuzz_freezing(fuzzer *self);
cumulus_result fuzz_stages(fuzzer *self);
cumulus_result fuzz_state(fuzzer *self);
cumulus_result fuzz_storms(fuzzer *self);
cumulus_result fuzz_strike(fuzzer *self);
cumulus_result ask_strike(fuzzer *self);
cumulus_result fuzz_terrain(fuzzer *self);

/* light_actions.c */
cumulus_result fuzz_light(fuzzer *self);
cumulus_result fuzz_ambient(fuzzer *self);
cumulus_result fuzz_gains(fuzzer *self);
cumulus_result fuzz_air(fuzzer *self);
cumulus_result fuzz_haze(fuzzer *self);
cumulus_result fuzz_heavens(fuzzer *self);
cumulus_result fuzz_observer(fuzzer *self);
cumulus_result ask_sunlight(fuzzer *self);
cumulus_result ask_place(fuzzer *self);

/* frame_actions.c */
cumulus_result fuzz_pass(fuzzer *self);
cumulus_result fuzz_origin(fuzzer *self);
cumulus_result fuzz_camera(fuzzer *self);
cumulus_result fuzz_frame(fuzzer *self);
cumulus_result fuzz_depth(fuzzer *self);
cumulus_result begin_frame(fuzzer *self);
cumulus_result draw_picture(fuzzer *self);
cumulus_result prepare_picture(fuzzer *self);
cumulus_result draw_map(fuzzer *self);
cumulus_result ask_clouds(fuzzer *self);

#endif
