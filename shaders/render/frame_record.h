// One frame of one pass as the kernels see it. C (with cglm's types) and GLSL both include this.
// "World" is metres from the camera; pixels count from the viewport's corner.
#ifndef CML_FRAME_RECORD_H
#define CML_FRAME_RECORD_H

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

// Each counter is a low and a high word.
#define COUNTER_SAMPLES 0
#define COUNTER_LIT_SAMPLES 2
#define COUNTER_FETCHES 4
#define COUNTER_WORDS 8 // a driver may round a block up to 16 bytes

struct frame_record {
    // Rows that turn (x, y, 1) in normalised device coordinates into a ray in the world.
    vec4 ray_origin[3];
    vec4 ray_direction[3];
    // Of a world point: clip w, and w times a depth that is 1 at the near plane and 0 at the far.
    vec4 w_row;
    vec4 nearness_row;
    // Of a world point: x w, y w and w, with x and y in the previous frame's pixels.
    vec4 previous_rows[3];

    // The key light: the atmosphere's sun or moon as it is above the air, or else the host's
    // brightest directional light. Colours are exposed.
    vec3 to_sun;
    float exposure;
    vec3 sun_irradiance;
    int is_light_leaping; // it has changed at once since the previous frame
    vec3 sky;
    int lamp_count;
    vec3 ground;
    int volume_count;

    float direct_gain;
    float in_scattering_gain;
    float ambient_gain;
    float shafts_gain;

    vec3 atlas_size; // in cells
    float step_scale;
    vec3 eye_travel; // since the previous frame
    float jitter_phase;

    ivec4 viewport;
    ivec2 previous_size;
    ivec2 ray_pixel; // which pixel of its block each ray passes through

    float pixel_m; // a pixel's width is pixel_m + pixel_angle * distance
    float pixel_angle;
    float log2_far;      // of 1 + logarithmic_far
    float history_scale; // undoes a change of exposure; 0 if there is no history

    int block_side;
    int depth_kind;
    int is_orthographic;
    int is_skipping;

    int uses_light_cache;
    int view;
    int is_counting;
    int output_kind;

    int has_atmosphere;
    float planet_radius_m;
    float eye_altitude_m;
    int placed_count; // volumes in the table before the cascades of the weather

    int shadows_every_lamp;
    float shafts_ceiling_m; // over the eye: no cloud or lamp changes the air above it
    ivec2 shafts_size;      // rays across the viewport; 0 if there are no shafts

    float lamp_reach_m; // no lamp lights anything further along a ray
    int is_camera_moving;
    int keeps_parts;   // see output/parts.glsl
    int depth_samples; // 0 unless the depth texture is multisampled; see render/samples.glsl

    ivec2 depth_corner; // the viewport's, in the depth texture that is bound
    int is_near_side;
    float ray_start_m; // negative for the near plane

    float opaque_below; // the transmittance at which a ray is finished
    float rash_cells;   // how much further than is safe a ray skips
    // What may be bright enough to show through cloud beyond that; see render/bright_background.glsl.
    int shows_discs;
    int shows_host_colour;
};

#endif
