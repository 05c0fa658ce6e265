// The lamps of one frame, as its kernels see them. A lamp is any light other than the key light.
#ifndef CML_LIGHT_LAMPS_H
#define CML_LIGHT_LAMPS_H

#include "core/site.h"
#include "light/light.h"

#include <cglm/types.h>

#include "field/volume_record.h"
#include "light/lamp_record.h"

// Enough of a lamp to tell later how much it has moved and changed.
typedef struct cml_lamp_snapshot {
    cml_vector position; // in the world; 0 for a directional light
    cml_vector to_light; // likewise; only for a directional light
    double total_change;
} cml_lamp_snapshot;

// The lamps of an earlier frame. The host may have set them any number of times since.
typedef struct cml_lamp_memory {
    cml_lamp_snapshot snapshots[MAX_LAMPS]; // by id
} cml_lamp_memory;

typedef struct cml_lamp_table {
    int count;
    const cumulus_light *lights[MAX_LAMPS];
    cml_lamp_snapshot snapshots[MAX_LAMPS];
    struct lamp_record records[MAX_LAMPS];
} cml_lamp_table;

// A summary of the lamps that reach a volume. Comparing two tells whether any has changed.
typedef struct cml_lamp_reach {
    uint64_t changed; // sums of their stamps; 0 if there are none
    uint64_t jumped;
    double moved_m;    // the furthest that any has moved
    double distance_m; // no part of any is further from the volume's centre
    double peak;       // no irradiance in the volume is greater
} cml_lamp_reach;

// The brightest directional light, or NULL if none shines.
const cumulus_light *cml_lights_brightest(const cml_lights *lights);

// `key` is left out, and may be NULL.
void cml_lamp_table_fill(cml_lamp_table *table, const cml_lights *lights, const cumulus_light *key,
                         const cml_space *space, const cml_site *site);

void cml_lamps_remember(const cml_lamp_table *table, cml_lamp_memory *memory);
// How far a lamp has moved since; infinite if its other changes add up to a jump.
double cml_lamp_displacement(const cml_lamp_table *table, int index, const cml_lamp_memory *memory);

// No lamp counts as nearer than `blur_m`.
cml_lamp_reach cml_lamps_reaching(const cml_lamp_table *table, const struct volume_record *volume,
                                  double blur_m, const cml_lamp_memory *memory);

// Whether the line from a point of the world to any lamp passes within `clearance_m` of `obstacle`.
bool cml_lamps_pass(const cml_lamp_table *table, cml_vector lit, cml_vector obstacle,
                    double clearance_m);

#endif
