// A light other than the key light, as the kernels see it. C (with cglm's types) and GLSL both
// include this. Positions are metres from the camera.
#ifndef CML_LAMP_RECORD_H
#define CML_LAMP_RECORD_H

#define MAX_LAMPS 128

// The values of cumulus_light_type.
#define LAMP_DIRECTIONAL 0
#define LAMP_POINT 1
#define LAMP_SPOT 2
#define LAMP_AREA 3

// The solver carries a lamp's light this many of the field's cells beyond its range.
#define LAMP_SPREAD_CELLS 24.0

// The lamps' atlases stack this many layers. Each RGBA channel of the depth atlas holds the shadow
// of the lamps assigned to it, which is valid where only one of them is in range.
#define LAMP_LAYERS 3
#define LAMP_SHADOW_CHANNELS (4 * LAMP_LAYERS - 1)

struct lamp_record {
    vec3 position;
    float range_m;
    vec3 axis; // the way that it shines
    int type;
    vec3 colour; // irradiance, or intensity along the axis; not exposed
    int shadow_channel;
    vec3 width_axis;
    float padding;
    vec2 half_size_m;
    // Where a spot starts to fade and where it ends: distances between unit vectors.
    vec2 chords;
};

#endif
