// The light cache: for each volume, the optical depth toward the sun and the solved light. It is
// rebuilt only when the lights or the volumes change, and only for what is on screen.
#ifndef CML_LIGHT_CACHE_H
#define CML_LIGHT_CACHE_H

#include "light/deferred.h"
#include "light/solver.h"

enum {
    CML_CACHE_OWN_DEPTH, // sheared: through the volume itself
    CML_CACHE_SUN_DEPTH, // through every volume
    CML_CACHE_TEXTURES
};

typedef struct cml_light_cache {
    cml_texture textures[CML_CACHE_TEXTURES]; // laid out like the field's atlas, at half its size
    // The field's, as of the latest frame.
    cml_arrangement arrangement;
    uint64_t revision, repack_count;
    cml_solver solver;
    cml_regions regions;
    cml_light_tracker tracker;
    cml_light_batches batches;
    cml_light_work work[MAX_VOLUMES]; // for each record of the table
} cml_light_cache;

cumulus_result cml_light_cache_start(cml_light_cache *cache, cml_gl *gl);
void cml_light_cache_stop(cml_light_cache *cache, cml_gl *gl);

// Follows the field's atlas, and makes what a frame of that grade needs.
cumulus_result cml_light_cache_prepare(cml_light_cache *cache, cml_gl *gl, const cml_field *field,
                                       cml_light_grade grade, bool has_lamps);

// Decides a pass's work, which must then be done, and fills in the light's part of each record.
// The table's screen bounds must be known. Nothing is solved for a pass that does not show it.
// `to_sun` is in the world. Returns how many more plans CML_LIGHT_SLICED needs.
int cml_light_cache_plan(cml_light_cache *cache, cml_scheduler *scheduler, cml_volume_table *table,
                         const cml_field *field, const cml_lamp_table *lamps, const void *pass,
                         cml_vector to_sun, cml_light_grade grade, bool shows_solve);

// Does the work that has been planned.
void cml_light_cache_update(cml_light_cache *cache, cml_gl *gl, const cml_shared_sets *shared,
                            const cml_volume_table *table);

cml_light_resources cml_light_resources_of(const cml_light_cache *cache);

#endif
