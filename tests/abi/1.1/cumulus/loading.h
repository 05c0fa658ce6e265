/* Compiling shaders and building clouds behind a loading screen, and keeping the shaders between
 * runs. All of it is optional: what is not ready is made by the first call that needs it, which
 * then stalls. */
#ifndef CUMULUS_LOADING_H
#define CUMULUS_LOADING_H

#include "context.h"
#include "pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a host will use, as bits. A view of one dense grid in one directional light needs none. Bits
 * that this release does not know give CUMULUS_ERROR_UNSUPPORTED. */
typedef enum cumulus_feature {
    CUMULUS_FEATURE_ATMOSPHERE = 1 << 0, /* cumulus_atmosphere */
    CUMULUS_FEATURE_WEATHER = 1 << 1,    /* cumulus_weather */
    CUMULUS_FEATURE_SHAPES = 1 << 2,     /* cumulus_volume_set_shape */
    CUMULUS_FEATURE_MESHES = 1 << 3,     /* cumulus_volume_set_mesh */
    CUMULUS_FEATURE_AUTOMATA = 1 << 4,   /* cumulus_volume_set_automaton */
    /* More than one volume, a volume beside weather, or a volume that is mostly empty. It makes
     * the other features take longer to prepare. */
    CUMULUS_FEATURE_ANY_VOLUMES = 1 << 5,
    CUMULUS_FEATURE_DISTURBING = 1 << 6, /* disturbers and ripples */
    /* Point, spot and area lights, and a directional one beside another or beside an atmosphere. */
    CUMULUS_FEATURE_LAMPS = 1 << 7,
    CUMULUS_FEATURE_BILLBOARDS = 1 << 8,     /* drawing and baking them */
    CUMULUS_FEATURE_SHADOWS = 1 << 9,        /* CUMULUS_PASS_SHADOW */
    CUMULUS_FEATURE_ENVIRONMENT = 1 << 10,   /* CUMULUS_PASS_ENVIRONMENT */
    CUMULUS_FEATURE_TEXTURES = 1 << 11,      /* a pass's keep_textures */
    CUMULUS_FEATURE_QUERIES = 1 << 12,       /* cumulus_query */
    CUMULUS_FEATURE_MULTISAMPLING = 1 << 13, /* a multisampled depth_texture */
    /* CUMULUS_QUALITY_REFERENCE, debug views and CUMULUS_MEASURE_WORK. */
    CUMULUS_FEATURE_REFERENCE = 1 << 14,
    CUMULUS_FEATURE_PATH_TRACING = 1 << 15,  /* CUMULUS_QUALITY_PATH_TRACED */
    CUMULUS_FEATURE_PRECIPITATION = 1 << 16, /* the weather's rain and snow */
    CUMULUS_FEATURE_LIGHTNING = 1 << 17,     /* cumulus_strike, and storms that have any */
    CUMULUS_FEATURE_TERRAIN = 1 << 18,   /* cumulus_terrain, or a frame's terrain_shadow_texture */
    CUMULUS_FEATURE_KEYFRAMES = 1 << 19, /* cumulus_volume_add_keyframe */
    CUMULUS_FEATURE_MOTION = 1 << 20     /* a frame's write_motion */
} cumulus_feature;

/* GL. Takes one small step toward compiling all that `features` need, which has the bits of
 * cumulus_feature. Name all of them together, since some shaders serve a pair. Call it as often as
 * your frame has time for, until `progress`, which goes from 0 to 1, is 1. From then on no use of
 * those features compiles a shader. A step starts to compile or to link one program. With
 * GL_KHR_parallel_shader_compile the driver may do that on its own threads; otherwise the step
 * lasts as long as the driver takes, which can be seconds. Any other call may come between two
 * steps. */
CUMULUS_API cumulus_result cumulus_context_prepare(cumulus_context *context, uint32_t features,
                                                   float *progress);

/* GL. Takes one step toward building and lighting the clouds that a view will show in `frame`,
 * which a first frame, or one after a cut to other weather, another place or another time, would do
 * all at once. It draws nothing. Call it with the same frame until `progress`, which goes from 0 to
 * 1, is 1. Any other call may come between two steps. A frame of another place or time undoes them.
 * It takes only views: a pass of another kind gives CUMULUS_ERROR_INVALID_ARGUMENT. */
CUMULUS_API cumulus_result cumulus_pass_prepare(cumulus_pass *pass, const cumulus_frame *frame,
                                                float *progress);

/* GL. The bytes that cumulus_context_export_programs would write now. */
CUMULUS_API cumulus_result cumulus_context_get_programs_size(cumulus_context *context,
                                                             size_t *size);
/* GL. Writes the driver's binaries of the programs that have been compiled or imported. `size` is
 * the room, which may be more than is needed. It writes exactly as many bytes as
 * cumulus_context_get_programs_size gives, and an import needs that count. */
CUMULUS_API cumulus_result cumulus_context_export_programs(cumulus_context *context, void *bytes,
                                                           size_t size);
/* GL. Copies exactly the bytes that were exported, and loads programs from them in place of
 * compiling. Bytes from another driver or another release are passed over, and are no error.
 * Damaged ones give CUMULUS_ERROR_INVALID_ARGUMENT. Drivers trust their binaries, so import only
 * what this machine exported. */
CUMULUS_API cumulus_result cumulus_context_import_programs(cumulus_context *context,
                                                           const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
