/* A ripple is a train of waves that spreads from a point through every cloud, in volumes and
 * weather alike. It depends on the frame's time alone, and costs nothing before and after. */
#ifndef CUMULUS_RIPPLE_H
#define CUMULUS_RIPPLE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In one context. Later releases may raise it. */
#define CUMULUS_MAX_RIPPLES 64

typedef struct cumulus_ripple cumulus_ripple;

typedef struct cumulus_ripple_desc {
    uint32_t struct_size;
    /* How many waves follow each other, 1 to 1000. Default: 3. */
    float waves;
    /* When it starts, on the clock of cumulus_frame.time, -1e12 to 1e12. Default: 0. */
    double start_time;
    /* Where, in the host's axes and unit, within 1e12 of its origin. Default: 0. */
    double position[3];
    /* Metres a second, 0.001 to 1e5. Default: 100. */
    float speed;
    /* Metres from crest to crest, 0.001 to 1e6. Default: 200. */
    float wavelength;
    /* Metres at which it has died away, 0.001 to 1e6. Default: 2000. */
    float range;
    /* Metres that cloud moves out and back, as in a blast, -1e4 to 1e4. Default: 20. */
    float push;
    /* Metres that it moves up and down, as on a pond, -1e4 to 1e4. Default: 20. */
    float lift;
    /* Never read. */
    uint32_t padding;
} cumulus_ripple_desc;

CUMULUS_API void cumulus_ripple_desc_init(cumulus_ripple_desc *desc, size_t size);

/* A NULL desc gives the defaults. */
CUMULUS_API cumulus_result cumulus_ripple_create(cumulus_context *context,
                                                 const cumulus_ripple_desc *desc,
                                                 cumulus_ripple **ripple);
/* NULL is allowed. */
CUMULUS_API void cumulus_ripple_destroy(cumulus_ripple *ripple);
/* May be called every frame. A new `start_time` starts it again. */
CUMULUS_API cumulus_result cumulus_ripple_set(cumulus_ripple *ripple,
                                              const cumulus_ripple_desc *desc);
CUMULUS_API cumulus_result cumulus_ripple_get(const cumulus_ripple *ripple,
                                              cumulus_ripple_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
