// One frame of one pass as the kernels see it. C (with cglm's types) and GLSL both include this.
// Each record is returned whole by one function, and render/frame.glsl gathers them in one block.
// "World" is metres from the camera; pixels count from the viewport's corner.
#ifndef CML_FRAME_RECORDS_H
#define CML_FRAME_RECORDS_H

#include "field/volume_record.h"

#define DEPTH_ABSENT 0
#define DEPTH_FORWARD 1
#define DEPTH_REVERSED 2
#define DEPTH_LOGARITHMIC 3

// The values of cumulus_debug_view.
#define VIEW_PICTURE 0
#define VIEW_DIRECT 1
#define VIEW_IN_SCATTERING 2
#define VIEW_AMBIENT 3
#define VIEW_DISTANCE 4
#define VIEW_PROFILE 5
#define VIEW_DETAIL_TYPE 6
#define VIEW_DENSITY_SCALE 7
#define VIEW_LIGHT_CACHE 8

#define OUTPUT_LINEAR 0
#define OUTPUT_TONE_MAPPED 1
#define OUTPUT_TONE_MAPPED_SRGB 2

// Where kernels read the host's picture. A copy starts at the viewport's corner.
#define HOST_COLOUR_NONE 0
#define HOST_COLOUR_ATTACHMENT 1
#define HOST_COLOUR_COPY 2

// Each counter is a low and a high word.
#define COUNTER_SAMPLES 0
#define COUNTER_LIT_SAMPLES 2
#define COUNTER_FETCHES 4
#define COUNTER_RAYS 6
#define COUNTER_WORDS 8

struct camera_record {
    // Rows that turn (x, y, 1) in normalised device coordinates into a ray in the world.
    vec4 ray_origin[3];
    vec4 ray_direction[3];
    // Dotted with a world point, these give clip w, and w times a depth that is 1 at the near plane
    // and 0 at the far.
    vec4 w_row;
    vec4 nearness_row;
    ivec4 viewport;

    float pixel_m; // a pixel's width is pixel_m + pixel_angle * distance
    float pixel_angle;
    float log2_far;    // of 1 + logarithmic_far
    float ray_start_m; // negative for the near plane

    int depth_kind;
    int is_orthographic;
    ivec2 padding;
};

// One ray is marched for each square block of pixels.
struct ray_grid_record {
    ivec2 ray_pixel; // which pixel of its block each ray passes through
    int block_side;
    float jitter_phase;
    ivec3 padding;
    int frame; // of the history
};

// How this frame relates to the pass's previous one.
struct reprojection_record {
    // Dotted with a world point, these give x w, y w and w, in the previous frame's pixels.
    vec4 previous_rows[3];
    vec3 eye_travel;
    float history_scale; // undoes a change of exposure; 0 if there is no history
    ivec2 previous_size;
    int is_camera_moving;
    int has_light_jumped; // a light has changed abruptly, so the history's colours are stale
    vec2 history_texel;   // one over the size of the history's textures
    vec2 ray_texel;       // and of the layers'
};

// What the pass's desc and its quality decide.
struct settings_record {
    float step_scale;
    float opaque_below;    // the transmittance at which a ray is finished
    float skip_bias_cells; // how much further than is safe a ray skips
    int is_skipping;

    int uses_light_cache;
    int is_exact; // every lamp gets a shadow ray, and a ray any number of points
    int debug_view;
    int is_counting;

    vec3 padding;
    float coarse_contrast; // a quad with less gets a quarter of the rays; see render/tile.glsl
};

// Colours are multiplied by the exposure.
struct lighting_record {
    // The key light: the atmosphere's sun or moon as it is above the air, or else the host's
    // brightest directional light.
    vec3 to_sun;
    float exposure;
    vec3 sun_irradiance;
    float lamp_reach_m; // no lamp lights anything further along a ray
    vec3 sky;
    int lamp_count;
    vec3 ground;
    float fade_per_m; // one over the distance at which cloud has half faded

    float direct_gain;
    float in_scattering_gain;
    float ambient_gain;
    float shafts_gain;

    // These two are not multiplied by the exposure.
    vec4 lit_tint;
    vec4 shade_tint;
};

struct planet_record {
    float radius_m;
    float eye_altitude_m;
    int has_atmosphere;
    int has_terrain; // which casts a shadow; see sky/terrain_shadow.glsl
};

struct field_record {
    vec3 atlas_size; // in cells
    int volume_count;
    ivec2 padding;
    int focus;        // of the cascades that the pass shows
    int placed_count; // volumes in the table before the cascades of the weather
};

// What a view draws into and over. It is all zero for other passes.
struct target_record {
    ivec2 depth_corner; // the viewport's corner in host_depth
    int depth_samples;  // 0 unless the depth texture is multisampled; see render/samples.glsl
    int is_near_side;

    ivec2 image_size; // the framebuffer's, which may be less than the image's
    int image_format; // FORMAT_NONE unless kernels can blend into the colour attachment
    int output_kind;

    // What may be bright enough to show through thick cloud; see render/bright_background.glsl.
    int shows_discs;
    int host_colour_source; // one of HOST_COLOUR_*
    int keeps_deep_image;   // see output/deep_pixel.glsl
    int padding;
};

// A layer of weather: its heights over the eye, and its cascades in the volume table.
struct shaft_layer_record {
    float base_m;
    float top_m;
    int finest;
    int coarsest;
};

// The most layers that the weather has at once, which is during a change, with that of the
// placed storms.
#define MAX_SHAFT_LAYERS 17

struct shaft_grid_record {
    ivec2 size;      // rays across the viewport; 0 if there are no shafts
    float ceiling_m; // over the eye: no cloud or lamp changes the air above it
    int layer_count;
    float slice_texel; // one over the depth of the texture
    int has_precipitation;
    float precipitation_ceiling_m; // over the eye
    float padding;
    RECORD(shaft_layer_record) layers[MAX_SHAFT_LAYERS]; // by their bases, lowest first
};

#endif
