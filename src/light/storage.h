// The light cache's textures are laid out like the field's atlas. When that changes its size or
// its packing, each volume's light moves with it.
#ifndef CML_LIGHT_STORAGE_H
#define CML_LIGHT_STORAGE_H

#include "light/cache.h"

// After a failure the cache is empty, so the next try does not need room for two.
cumulus_result cml_light_cache_follow(cml_light_cache *cache, cml_gl *gl, const cml_field *field);

#endif
