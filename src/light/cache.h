// The light cache: for each volume, the optical depth toward the sun and the light of the cloud
// around. It is rebuilt only when the sun or the volumes change, and only for what is on screen.
#ifndef CML_LIGHT_CACHE_H
#define CML_LIGHT_CACHE_H

#include "field/table.h"

enum {
    CML_CACHE_OWN_DEPTH, // half resolution, sheared: through the volume itself
    CML_CACHE_SUN_DEPTH, // half resolution: through every volume
    CML_CACHE_SURROUND,  // quarter resolution
    CML_CACHE_TEXTURES
};

// What one volume's cache was built from.
typedef struct cml_cache_entry {
    cml_vector to_sun;
    uint64_t reshaped;
    uint64_t revision;
    uint64_t drift_revision;
    uint64_t frame;
    bool is_fresh[CML_CACHE_TEXTURES];
} cml_cache_entry;

typedef struct cml_light_cache {
    cml_program kernels[CML_CACHE_TEXTURES];
    cml_texture textures[CML_CACHE_TEXTURES]; // laid out like the field's atlas
    uint64_t frame;
    cml_cache_entry entries[MAX_VOLUMES]; // by seat
} cml_light_cache;

cumulus_result cml_light_cache_start(cml_light_cache *cache, cml_gl *gl);
void cml_light_cache_stop(cml_light_cache *cache, cml_gl *gl);

// Follows the size of the atlas.
cumulus_result cml_light_cache_fit(cml_light_cache *cache, cml_gl *gl, const cml_atlas *atlas);

// Decides what is stale, and fills in each record's sweep. The weather's slow changes, and a sun
// that creeps over it, are followed by one volume a frame; anything else at once.
void cml_light_cache_aim(cml_light_cache *cache, cml_volume_table *table, const cml_field *field,
                         cml_vector to_sun);

// With the field, the table and the frame bound: rebuilds what is stale, and binds the cache.
void cml_light_cache_update(cml_light_cache *cache, cml_gl *gl, const cml_volume_table *table);

#endif
