/* A pass is one view of the clouds with its history, a map of their shadows, or a cube map of the
 * sky. Use one for each camera. */
#ifndef CUMULUS_PASS_H
#define CUMULUS_PASS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Pixels or texels along each side. Later releases may raise these. */
#define CUMULUS_MAX_VIEWPORT_SIDE 16384
#define CUMULUS_MAX_SHADOW_SIDE 4096
#define CUMULUS_MAX_ENVIRONMENT_SIDE 1024

/* The last two draw into textures of their own, which outputs.h describes. Of a frame they read
 * only the camera's position in `view`, `time`, `exposure`, `camera_cut` and the terrain's shadow,
 * so they can be given the view's. For another place, `view` need only be the translation by minus
 * that place. */
typedef enum cumulus_pass_kind {
    CUMULUS_PASS_VIEW = 0,       /* draws into the host's framebuffer */
    CUMULUS_PASS_SHADOW = 1,     /* the clouds' shadows around the camera */
    CUMULUS_PASS_ENVIRONMENT = 2 /* the sky and the clouds all round it, and their ambient light */
} cumulus_pass_kind;

/* At the first two, smooth parts of the picture get a quarter of these rays. */
typedef enum cumulus_quality {
    CUMULUS_QUALITY_LOW = 0,    /* a ray for every 3x3 pixels, and long steps */
    CUMULUS_QUALITY_MEDIUM = 1, /* a ray for every 2x2 pixels */
    CUMULUS_QUALITY_HIGH = 2,   /* a ray for every pixel */
    /* A ray for every pixel, fine steps, no skipping and no history: for comparison, not play. */
    CUMULUS_QUALITY_REFERENCE = 3,
    /* Unbiased path tracing, for stills. Each frame adds paths to every pixel, and waits for the
     * GPU until they are done. The picture converges while the view, the lights and the clouds stay
     * as they are, and starts again when any changes. Billboards are left out. Shadow and
     * environment passes, and the debug views of the field, take it as reference quality. */
    CUMULUS_QUALITY_PATH_TRACED = 4
} cumulus_quality;

/* For diagnosis: what these show may change with the renderer. */
typedef enum cumulus_debug_view {
    CUMULUS_DEBUG_NONE = 0, /* the picture itself */
    /* One term of the lighting alone. The three add up to the picture. */
    CUMULUS_DEBUG_DIRECT = 1,
    CUMULUS_DEBUG_IN_SCATTERING = 2,
    CUMULUS_DEBUG_AMBIENT = 3,
    /* The least signed distance along each ray, in cells of the volume, opaque over its box: red is
     * distance / 48 outside the cloud, blue is depth / 16 inside it. Not exposed. */
    CUMULUS_DEBUG_DISTANCE = 4,
    /* The cloud glows grey with one of its field's channels, from 0 to 1. Not exposed. */
    CUMULUS_DEBUG_PROFILE = 5,
    CUMULUS_DEBUG_DETAIL_TYPE = 6,
    CUMULUS_DEBUG_DENSITY_SCALE = 7,
    /* The cloud glows with the cache: red is the transmittance toward the sun, green the in-
     * scattered sunlight, blue the sky's share of ambient light. Not exposed. */
    CUMULUS_DEBUG_LIGHT_CACHE = 8
} cumulus_debug_view;

/* What a pass records for cumulus_pass_get_stats. */
typedef enum cumulus_measure {
    CUMULUS_MEASURE_NOTHING = 0, /* no timers and no counters */
    /* Times the stages with GL timestamps, which arrive a few frames late. It never waits. */
    CUMULUS_MEASURE_TIME = 1,
    /* Also counts samples, and waits for the GPU after each stage: slow, but the figures are those
     * of the latest frame, and right on software renderers too. */
    CUMULUS_MEASURE_WORK = 2
} cumulus_measure;

typedef struct cumulus_pass_desc {
    uint32_t struct_size;
    /* A cumulus_quality. Default: CUMULUS_QUALITY_MEDIUM. */
    uint32_t quality;
    /* A cumulus_debug_view. Default: CUMULUS_DEBUG_NONE. */
    uint32_t debug_view;
    /* A cumulus_measure. Default: CUMULUS_MEASURE_NOTHING. */
    uint32_t measure;
    /* For diagnosis: 0 steps through empty air as through cloud. Default: 1. */
    uint32_t skipping;
    /* For diagnosis: 0 marches each shadow ray toward the sun. Default: 1. */
    uint32_t light_cache;

    /* A cumulus_pass_kind, which cumulus_pass_set cannot change. Default: CUMULUS_PASS_VIEW. */
    uint32_t kind;
    /* View: 1 fills the textures of cumulus_pass_outputs, for transparent things. Default: 0. */
    uint32_t keep_textures;
    /* Shadow: texels a side, at least 16. Below high quality, a frame draws a quarter of them, so
     * a change takes four frames to show in full. Default: 768. */
    uint32_t shadow_resolution;
    /* Shadow: metres from the camera, across the light, out to which the map has every shadow, 1
     * to 1e6. Further out it has only the weather's, ever more softly. Default: 12000. */
    float shadow_range;
    /* Environment: texels along a face, a power of two from 4. Default: 128. */
    uint32_t environment_resolution;
    /* Environment: how many of the six faces a frame draws in turn, 1 to 6. The first frame, a
     * camera cut and a jump of the sun draw all. Default: 1. */
    uint32_t faces_per_frame;

    /* View: seconds that a mean frame may take on the GPU, up to 10. The pass times itself, and
     * slowly goes from its quality to twice the steps and a ray for every 4x4 pixels, as far as it
     * must. Meanwhile the context's light and weather get down to a quarter of their usual work.
     * Reference and path-traced quality ignore it. Default: 0, for no budget. */
    float time_budget;

    /* View, at path-traced quality: the paths that a frame adds to each pixel, 1 to 1024. The
     * picture depends only on their total, which larger batches reach sooner. Default: 1. */
    uint32_t paths_per_frame;

    /* View: 1 draws the drops and flakes that pass a perspective camera. Default: 1. */
    uint32_t draw_particles;
} cumulus_pass_desc;

/* How the depth texture's values came from clip space. Whether depth is reversed, and whether the
 * far plane is at infinity, is read from the projection. Pixels at the far value hold no geometry:
 * clouds are drawn there at any distance. */
typedef enum cumulus_depth_convention {
    CUMULUS_DEPTH_NEGATIVE_ONE_TO_ONE = 0, /* OpenGL's default: (z / w + 1) / 2 */
    CUMULUS_DEPTH_ZERO_TO_ONE = 1,         /* glClipControl's GL_ZERO_TO_ONE: z / w */
    CUMULUS_DEPTH_LOGARITHMIC = 2          /* log(1 + w) / log(1 + logarithmic_far) */
} cumulus_depth_convention;

/* What one cumulus_render draws into, and from which camera at which time. */
typedef struct cumulus_frame {
    uint32_t struct_size;
    /* A GL name; 0, the default, is the window's. We blend into the RGB of its first draw buffer,
     * as cloud + transmittance * host, and touch nothing else. */
    uint32_t framebuffer;
    /* x, y, width and height, as for glViewport; x and y are from -32768 to 32767. With no width or
     * height, nothing is drawn, and the frame does not count as the latest. */
    int32_t viewport[4];
    /* A GL_TEXTURE_2D whose first channel holds the host's depth, pixel for pixel with the
     * framebuffer, to which it may be attached; or a GL_TEXTURE_2D_MULTISAMPLE with as many samples
     * as the framebuffer. Rays stop there. Default: 0, for none. */
    uint32_t depth_texture;
    /* A cumulus_depth_convention. Default: CUMULUS_DEPTH_NEGATIVE_ONE_TO_ONE. */
    uint32_t depth_convention;
    /* View from world: any invertible affine matrix. Default: the identity. */
    double view[16];
    /* Required. Clip from view, as the host's geometry was drawn, jitter and all. An orthographic
     * one looks down -Z. Under glClipControl's GL_UPPER_LEFT, negate its second row. */
    double projection[16];
    /* Seconds on any clock that all passes share, within 1e12 of 0. Default: 0. */
    double time;
    /* Multiplies the clouds' radiance, 0 to 1e12. The product is held to 59000. Default: 1. */
    float exposure;
    /* For CUMULUS_DEPTH_LOGARITHMIC: the w at which depth is 1, in the host's unit, 0.001 to
     * 1e30. That convention requires it, and the others ignore it. */
    float logarithmic_far;
    /* 1 if the framebuffer holds a finished picture: the clouds are then tone-mapped, and encoded
     * as sRGB unless the framebuffer does that. Default: 0, for linear HDR (which an sRGB
     * texture, or a window that can encode sRGB, encodes). */
    uint32_t tone_map;
    /* 1 forgets earlier frames, for a camera cut. Default: 0. */
    uint32_t camera_cut;
    /* Metres from a perspective eye at which rays start, 0 to 1e12: for a host that fits its near
     * plane to its geometry, and would cut off nearer cloud. Default: -1, for the near plane. */
    double ray_start;

    /* Two orthographic depth maps of the host's, each a GL_TEXTURE_2D or by default 0 for none.
     * The first is its terrain from the key light, which then shades cloud and air in place of a
     * cumulus_terrain. It is searched from -500 to 9000 m, and a path-traced picture needs a
     * camera_cut when its texels change. The second is its roofs from above, which keep drops and
     * flakes off what is under them. */
    uint32_t terrain_shadow_texture;
    uint32_t shelter_texture;
    /* For each, an affine matrix from the host's world to the texture's x, y and depth, all 0 to 1.
     * The depth may grow either way. Default: the identity. */
    double terrain_shadow_from_world[16];
    double shelter_from_world[16];

    /* For temporal anti-aliasing and upscalers: 1 has a view write the motion_texture,
     * device_depth_texture and reactive_texture of cumulus_pass_outputs. Default: 0. */
    uint32_t write_motion;
    /* Your own in place of those, or by default 0. Each is a GL_TEXTURE_2D of the same format whose
     * level 0 lies pixel for pixel with the framebuffer, and is complete under its own filter. The
     * first two change only where cloud hides over half of a pixel, and the mask only rises. */
    uint32_t motion_texture;
    uint32_t device_depth_texture;
    uint32_t reactive_texture;
    /* The pixels by which `projection` shifts this frame's picture to the right and up, within 16
     * of 0. The motion leaves them out. Default: 0. */
    float jitter[2];
    /* Multiplies the motion, within 1000 of 0: for other units, or signs. Default: (1, 1). */
    float motion_scale[2];
} cumulus_frame;

/* The figures of one frame. All are 0 until a pass that measures, or has a budget, has a result. */
typedef struct cumulus_pass_stats {
    uint32_t struct_size;
    /* Which of the pass's frames this is, counting from 1. */
    uint32_t frame;
    /* Time on the GPU, in seconds. The first two spread their work over frames, and so vary. */
    double weather_time; /* all that changes cloud: weather, grown clouds, disturbers, ripples */
    double light_time;   /* the light cache and its solver */
    double sky_time;     /* the atmosphere's tables, look-ups and shafts */
    double march_time;
    double resolve_time;
    double composite_time; /* with drawing the sky */
    /* With CUMULUS_MEASURE_WORK: rays, the points they sampled, those that were in cloud, and the
     * march's filtered texture fetches. */
    uint64_t rays;
    uint64_t samples;
    uint64_t lit_samples;
    uint64_t fetches;
    /* View: the pixels between rays where the picture has detail, and the steps against the
     * quality's own. A time budget raises them. */
    uint32_t ray_spacing;
    float step_factor;
    /* At path-traced quality: the paths for each pixel since the picture last started. Unlike the
     * rest, it needs no `measure`, and is never late. */
    uint64_t paths_per_pixel;
} cumulus_pass_stats;

CUMULUS_API void cumulus_pass_desc_init(cumulus_pass_desc *desc, size_t size);
CUMULUS_API void cumulus_frame_init(cumulus_frame *frame, size_t size);
CUMULUS_API void cumulus_pass_stats_init(cumulus_pass_stats *stats, size_t size);

/* A NULL desc gives the defaults. GPU memory is taken by the first frame. */
CUMULUS_API cumulus_result cumulus_pass_create(cumulus_context *context,
                                               const cumulus_pass_desc *desc, cumulus_pass **pass);
/* GL. NULL is allowed. */
CUMULUS_API void cumulus_pass_destroy(cumulus_pass *pass);
CUMULUS_API cumulus_result cumulus_pass_set(cumulus_pass *pass, const cumulus_pass_desc *desc);
CUMULUS_API cumulus_result cumulus_pass_get(const cumulus_pass *pass, cumulus_pass_desc *desc);
/* The latest figures that cumulus_render has collected. */
CUMULUS_API cumulus_result cumulus_pass_get_stats(const cumulus_pass *pass,
                                                  cumulus_pass_stats *stats);

/* GL. Call it once a frame for each pass: for shadows and the environment before the geometry that
 * they light, and for a view after the opaque geometry. */
CUMULUS_API cumulus_result cumulus_render(cumulus_pass *pass, const cumulus_frame *frame);

#ifdef __cplusplus
}
#endif

#endif
