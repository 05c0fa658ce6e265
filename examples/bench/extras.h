/* What an engine may ask for around its view, which the benchmark can add to each timed frame. */
#ifndef BENCH_EXTRAS_H
#define BENCH_EXTRAS_H

#include "stage.h"

typedef enum extra {
    EXTRA_SHADOW,
    EXTRA_ENVIRONMENT,
    EXTRA_TEXTURES,
    EXTRA_QUERIES,
    EXTRA_SAMPLES,
    EXTRA_MOTION,
    EXTRA_COUNT
} extra;

extern const char *const EXTRA_NAMES[EXTRA_COUNT];

enum { SEGMENTS = 1000 };

/* All zero for none. The stage's context owns the handles. */
typedef struct extras {
    cumulus_pass *maps[EXTRA_ENVIRONMENT + 1];
    cumulus_query *query;
    double points[SEGMENTS][3];
    double ends[SEGMENTS][3];
    target multisampled;
    bool writes_motion;
    cumulus_weather *painted; /* by the brush */
} extras;

/* Sets the named one in `chosen`, or complains. */
bool extras_choose(const char *name, bool chosen[EXTRA_COUNT]);

bool extras_add(extras *added, stage *set, const bool chosen[EXTRA_COUNT]);
void extras_remove(extras *added);

/* Points the frame at the multisampled target, if there is one, and clears that. */
void extras_begin_frame(const extras *added, cumulus_frame *frame);
/* The brush, the maps, the view and the queries. */
cumulus_result extras_render(const extras *added, cumulus_pass *pass, const cumulus_frame *frame);

#endif
