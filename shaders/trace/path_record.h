// The path tracer's state between dispatches. C (with cglm's types) and GLSL both include this, so
// each vec3 is followed by a scalar. Positions are metres from the camera, and light is exposed.
#ifndef CML_PATH_RECORD_H
#define CML_PATH_RECORD_H

#include "field/volume_record.h"

#define TRACE_GROUP_SIZE 32
// One cycle of trace/paths.comp searches for a region so many times, and then makes so many runs of
// steps, each of which ends early at a collision.
#define SEARCHES_PER_CYCLE 1
#define RUNS_PER_CYCLE 8
#define STEPS_PER_RUN 2
// No connection has more turns than this. It would take less than one in a billion.
#define MOST_TURNS 48

// The layers of the film, which holds each pixel's means over its paths. Its light is not exposed.
#define FILM_CLOUD 0 // radiance and opacity
#define FILM_STATE 1 // the depth of the host's farther and nearer samples, and the count of paths
#define FILM_NEAR_CLOUD 2 // with multisampling: as FILM_CLOUD, before the nearer samples
#define FILM_DEEP 3 // with keep_textures: three layers for the deep pixel of output/deep_pixel.glsl
#define FILM_LAYERS 6

// The words that the CPU reads after each dispatch. All start at 0 in each frame.
#define PROGRESS_NEXT_PIXEL 0
#define PROGRESS_BUSY_ROUND 1 // the latest dispatch, counting from 1, that left work undone
#define PROGRESS_STEPS 2      // these two wrap round
#define PROGRESS_COLLISIONS 3
#define PROGRESS_WORDS 4

// A part of space over which one bound on the extinction holds: a stretch of the present ray, and
// a ball for rays that start nearby.
struct bound_record {
    vec3 centre;
    float radius_m;
    float end_m;    // along the ray
    float majorant; // per metre; 0 in empty space
    // The range of the table that has its volumes, and how many of that range they are.
    int first_volume;
    int last_volume;
    ivec3 padding;
    int volume_count;
};

// The straight line that is being followed, from one collision to the next.
struct flight_record {
    vec3 origin;
    float at_m;
    vec3 direction;
    float limit_m;
};

// A walk from a vertex of the path to a light; see trace/connection.glsl.
struct connection_record {
    vec3 to_light;
    int turns_left; // collisions still to come; negative while there is no connection
    vec3 weight;
    float density_sum;
    int seed; // of its turns
    int lamp; // negative for the sun or the moon
    ivec2 padding;
};

// The path from the eye that one invocation is tracing.
struct path_record {
    vec3 vertex; // the latest
    int stage;
    vec3 onward; // the direction in which it leaves there
    float density_sum;
    vec3 throughput;
    int vertex_count;
    vec3 radiance;
    float first_vertex_m; // along the ray from the eye

    int pixel;      // counted row by row
    int paths_left; // for that pixel in this frame, after this one
    int random_state;
    int step_count;
    ivec3 padding;
    int has_met_ground;

    RECORD(flight_record) flight;
    RECORD(bound_record) region;
    RECORD(connection_record) connection;
};

#endif
