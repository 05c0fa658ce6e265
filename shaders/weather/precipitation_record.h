// Precipitation and lightning as the kernels see them. C (with cglm's types) and GLSL both include
// this. "World" is metres from the camera.
#ifndef CML_WEATHER_PRECIPITATION_RECORD_H
#define CML_WEATHER_PRECIPITATION_RECORD_H

#include "render/frame_records.h"

// The map of the sources of precipitation around the eye; see sky/warped_map.glsl.
#define SOURCE_MAP_REACH_M 100e3F

// Precipitation fades out within a cloud over at most this height.
#define MOST_PRECIPITATION_FADE_M 500.0F
// Snow melts over this depth under the freezing level.
#define MELTING_DEPTH_M 300.0F
// A shaft trails its cloud by at most this many metres in each metre of its fall. Set by eye.
#define STEEPEST_SLANT 1.1F

// The particles lie in nested cubes that tile the world, each this many times as wide as the last.
#define PARTICLE_CUBES 3
#define SMALLEST_PARTICLE_CUBE_M 5.0F
#define PARTICLE_CUBE_RATIO 3.0F
// They come in batches. Each cube has one of drops and flakes, and all but the smallest have more
// of flakes alone, since those can be seen from much further.
#define PARTICLES_PER_BATCH 32768
#define EXTRA_FLAKE_BATCHES 7
// A particle falls for this long, and then starts again somewhere else.
#define PARTICLE_LIFE_S 2.0F
// The stroke image counts their optical depth in these parts of 1.
#define PARTICLE_DEPTH_STEPS 256.0F

// The strikes that a frame can show. Each lights the cloud from two parts of its channel.
#define MAX_SHOWN_STRIKES 4
#define MAX_FLASHES (2 * MAX_SHOWN_STRIKES)
// The glow is found for each square of this many rays a side.
#define GLOW_BLOCK_RAYS 2
// The light of lightning, over that of its blue.
#define LIGHTNING_RED 0.84F
#define LIGHTNING_GREEN 0.82F

// A layer that has precipitation. It has the slice of the same index in the map of sources.
struct falling_layer_record {
    vec2 wind; // along x and z
    float base_m;
    float evaporation_per_m;
};

struct precipitation_record {
    vec2 padding;
    float freezing_level_m;
    int layer_count;
    RECORD(falling_layer_record) layers[MAX_SHAFT_LAYERS];
};

struct particle_record {
    vec4 world_from_planet[3];       // a rotation
    vec4 eye_places[PARTICLE_CUBES]; // within each cube, from 0 to 1
    vec4 pixels_from_world[3];       // these give x w, y w and w
    vec4 shelter_from_world[3];
    vec3 eye_velocity;
    int has_shelter;
    // The time, in whole lives and in a part of one.
    int lives;
    float life_phase;
    int seed;
    int padding;
};

// A straight part of a bolt.
struct channel_record {
    vec3 from;
    float intensity_per_m; // exposed
    vec3 to;
    int is_main; // or else it is on a branch
};

// A longer part, as a light.
struct flash_record {
    vec3 from;
    float intensity; // exposed
    vec3 to;
    float bare_share; // of its light, that reaches the air around it
    // The cascades of the layer that it is in. There are none if `finest` is negative.
    int finest;
    int coarsest;
    ivec2 padding;
};

struct lightning_record {
    vec4 pixels_from_world[3];
    vec2 padding;
    int has_clouds;
    int flash_count;
    RECORD(flash_record) flashes[MAX_FLASHES];
};

#endif
