/* A query asks the GPU how much cloud there is at points and between them: for lines of sight, lens
 * flares and instruments. It never waits, so answers come a frame or two later. Use one for each
 * part of the host that asks.
 *
 * It sees the volumes and the weather of the latest cumulus_render, with their tunnels and ripples,
 * and weather in full detail at any distance. It sees no billboards and no air, and precipitation
 * does not dim it. */
#ifndef CUMULUS_QUERY_H
#define CUMULUS_QUERY_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In one batch. Later releases may raise it. */
#define CUMULUS_MAX_QUERY_POINTS 65535

typedef struct cumulus_query cumulus_query;

/* Those of one batch. The arrays are the query's, and last until the next call on it. */
typedef struct cumulus_answers {
    uint32_t struct_size;
    /* How many there are in each array. */
    uint32_t count;
    /* Which of the query's batches they answer, counting from 1. It is 0 until one is answered. */
    uint64_t batch;
    /* The cloud's density at each point, as its extinction per metre: 0 in clear air. */
    const float *extinctions;
    /* The share of light that gets from each point to its end, 0 to 1. */
    const float *transmittances;
    /* The precipitation at each point, in mm/h of water. Sleet has both. Roofs are not known. */
    const float *rain_rates;
    const float *snow_rates;
} cumulus_answers;

CUMULUS_API void cumulus_answers_init(cumulus_answers *answers, size_t size);

CUMULUS_API cumulus_result cumulus_query_create(cumulus_context *context, cumulus_query **query);
/* GL. NULL is allowed. */
CUMULUS_API void cumulus_query_destroy(cumulus_query *query);

/* GL. Sends a batch of `count` points, at least 1. Both arrays have three doubles for each, in the
 * host's axes and unit, within 1e12 of its origin. With NULL for `ends`, transmittances are 1. If
 * the GPU is more than eight batches behind, this one replaces the one before. Memory is taken
 * when a batch is larger than any before. */
CUMULUS_API cumulus_result cumulus_query_ask(cumulus_query *query, const double *points,
                                             const double *ends, size_t count);
/* GL. Gives the latest batch that the GPU has finished. After a glFinish that is the last one. */
CUMULUS_API cumulus_result cumulus_query_read(cumulus_query *query, cumulus_answers *answers);

#ifdef __cplusplus
}
#endif

#endif
