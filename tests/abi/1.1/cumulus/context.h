/* A context is one world of clouds in one OpenGL context. It owns every other handle, but for those
 * of io.h. */
#ifndef CUMULUS_CONTEXT_H
#define CUMULUS_CONTEXT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Any GL function, as get_proc_address returns it. */
typedef void (*cumulus_gl_function)(void);

/* Which of the host's axes points up. */
typedef enum cumulus_up_axis {
    CUMULUS_UP_Y = 0, /* +X is east, -Z is north */
    CUMULUS_UP_Z = 1  /* +X is east, +Y is north */
} cumulus_up_axis;

/* How the host's coordinates lie on the planet. globe.h converts between the two. */
typedef enum cumulus_world {
    /* The up axis is altitude, and the world is nowhere in particular. */
    CUMULUS_WORLD_FLAT = 0,
    /* The same, but it is an azimuthal equidistant map, with its first origin at the anchor. */
    CUMULUS_WORLD_ANCHORED = 1,
    /* The first origin is the planet's centre. The up axis goes through the north pole, and +X
     * through longitude 0 on the equator. With CUMULUS_UP_Z and CUMULUS_ELLIPSOID_WGS84, that is
     * ECEF. */
    CUMULUS_WORLD_CENTRED = 2
} cumulus_world;

/* The shape of sea level on a globe. */
typedef enum cumulus_ellipsoid {
    CUMULUS_ELLIPSOID_SPHERE = 0, /* of the atmosphere's planet_radius, or else its default */
    CUMULUS_ELLIPSOID_WGS84 = 1   /* the Earth's, as GPS and maps have it */
} cumulus_ellipsoid;

/* How much a message to the log hook matters. */
typedef enum cumulus_log_level {
    CUMULUS_LOG_ERROR = 0,   /* the message of a call that failed */
    CUMULUS_LOG_WARNING = 1, /* a problem that did not stop the call */
    CUMULUS_LOG_INFO = 2     /* such as which driver is in use */
} cumulus_log_level;

typedef struct cumulus_context_desc {
    uint32_t struct_size;
    /* A cumulus_up_axis. Default: CUMULUS_UP_Y. */
    uint32_t up_axis;
    /* The length of the host's unit, 1e-6 to 1e6. Default: 1. */
    double metres_per_unit;
    /* Passed to the hooks below. */
    void *user;
    /* Required. Returns a GL function, those of OpenGL 1.1 included, or NULL. */
    cumulus_gl_function (*get_proc_address)(void *user, const char *name);
    /* Optional. `level` is a cumulus_log_level; `message` lasts for the call. */
    void (*log)(void *user, uint32_t level, const char *message);
    /* Both or neither; they behave like malloc and free, which are the default. */
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    /* Starts the label of each GL object we make, for frame debuggers. Its first 63 bytes count.
     * Default: "cumulus". */
    const char *label;
    /* A cumulus_world. Default: CUMULUS_WORLD_FLAT, in which the three fields below are checked,
     * but unused. */
    uint32_t world;
    /* A cumulus_ellipsoid: the shape of sea level. Default: CUMULUS_ELLIPSOID_SPHERE. */
    uint32_t ellipsoid;
    /* The anchor, in geodetic radians: -pi/2 to pi/2, and -2 pi to 2 pi. In a centred world, the
     * winds of weather and billboards are given as in a world anchored there. Defaults: 0. */
    double latitude;
    double longitude;
} cumulus_context_desc;

/* Bytes in use, as asked of the allocator and the driver. */
typedef struct cumulus_memory {
    uint32_t struct_size;
    uint32_t volume_count;    /* that the host has created */
    uint64_t cpu_bytes;       /* from the `allocate` hook, or malloc */
    uint64_t gpu_bytes;       /* all of it; the rest are its main parts */
    uint64_t gpu_field_bytes; /* the volumes' fields and distance fields */
    uint64_t gpu_light_bytes; /* the light cache */
    uint64_t gpu_noise_bytes; /* the textures of noise */
    uint64_t gpu_pass_bytes;  /* the passes' pictures and histories */
} cumulus_memory;

CUMULUS_API void cumulus_context_desc_init(cumulus_context_desc *desc, size_t size);
CUMULUS_API void cumulus_memory_init(cumulus_memory *memory, size_t size);

/* GL. Compiles one small shader; loading.h has the rest. On failure there is no context to ask: the
 * result names the cause, and the log hook gets the details. */
CUMULUS_API cumulus_result cumulus_context_create(const cumulus_context_desc *desc,
                                                  cumulus_context **context);

/* GL. Also destroys every handle that was made from it. NULL is allowed. If the GL context
 * is no longer current, only CPU memory is freed. */
CUMULUS_API void cumulus_context_destroy(cumulus_context *context);

/* For a GL context that was lost or destroyed. From now on no call on this context, or on its
 * handles, makes any GL call: those marked "GL" fail, but for the destroy calls, which free only
 * CPU memory. The rest still work, so settings can be read for a new context. NULL is allowed. */
CUMULUS_API void cumulus_context_abandon(cumulus_context *context);

/* Why the latest failed call on this context, or on a handle made from it, failed; "" if none has.
 * Never NULL. The text lasts until the next failure. */
CUMULUS_API const char *cumulus_context_error(const cumulus_context *context);

/* The desc that it was created with. `label` is the context's own copy. */
CUMULUS_API cumulus_result cumulus_context_get(const cumulus_context *context,
                                               cumulus_context_desc *desc);

/* For hosts that shift their world to keep it near the camera: says where their origin now is,
 * in their axes and unit, within 1e12 of the first one. Views, queries, volumes, disturbers, lights
 * and ripples are relative to it, so the host shifts those with the rest of its world. Weather,
 * storms, strikes that were called for, the terrain, billboards, tunnels, altitude and history stay
 * where they were. Positions of storms and strikes are given and read relative to the new origin.
 */
CUMULUS_API cumulus_result cumulus_context_set_origin(cumulus_context *context,
                                                      const double origin[3]);
CUMULUS_API cumulus_result cumulus_context_get_origin(const cumulus_context *context,
                                                      double origin[3]);

/* Optional. Says that the next cumulus_render begins a frame. Work that can be deferred, such as
 * relighting and rebuilding the weather, gets one budget a frame, however many passes there are.
 * Without this call, a frame begins whenever a pass draws for the second time. That is wrong only
 * if you draw one pass several times in a frame, or no pass in every frame. Once you have called
 * it, nothing else begins a frame, so call it in each. */
CUMULUS_API cumulus_result cumulus_context_begin_frame(cumulus_context *context);

/* What the context and all its handles take now. */
CUMULUS_API cumulus_result cumulus_context_get_memory(const cumulus_context *context,
                                                      cumulus_memory *memory);

#ifdef __cplusplus
}
#endif

#endif
