#include "light/storage.h"

#include <string.h>

// The textures whose contents last from frame to frame.
typedef struct storage {
    cml_texture depths[CML_CACHE_TEXTURES];
    cml_texture sets[CML_SET_COUNT][CML_SOLVED_TEXTURES];
} storage;

// NULL if the cache holds no light of the volume's present content.
static cml_volume_light *light_of(cml_light_cache *cache, const cumulus_volume *volume) {
    cml_volume_light *light = &cache->tracker.volumes[volume->id];
    const bool is_current = light->update != 0 && light->snapshot.created == volume->created &&
                            light->snapshot.replaced == volume->replaced;
    return is_current ? light : NULL;
}

static bool is_in_place(cml_light_cache *cache, const cml_field *field) {
    for (int axis = 0; axis < 3; axis++) {
        if (cache->textures[CML_CACHE_SUN_DEPTH].size[axis] != field->atlas.size[axis] / 2) {
            return false;
        }
    }
    for (int i = 0; i < field->volume_count; i++) {
        const cumulus_volume *volume = field->volumes[i];
        const cml_volume_light *light = light_of(cache, volume);
        if (light && memcmp(light->snapshot.origin, volume->slot.origin,
                            sizeof light->snapshot.origin) != 0) {
            return false;
        }
    }
    return true;
}

static storage detach(cml_light_cache *cache, cml_gl *gl) {
    storage old;
    memcpy(old.depths, cache->textures, sizeof old.depths);
    memcpy(old.sets, cache->solver.sets, sizeof old.sets);
    memset(cache->textures, 0, sizeof cache->textures);
    memset(cache->solver.sets, 0, sizeof cache->solver.sets);
    cml_solver_drop_textures(&cache->solver, gl);
    return old;
}

static void destroy(storage *old, cml_gl *gl) {
    cml_textures_destroy(gl, old->depths, CML_CACHE_TEXTURES);
    for (int set = 0; set < CML_SET_COUNT; set++) {
        cml_textures_destroy(gl, old->sets[set], CML_SOLVED_TEXTURES);
    }
}

static cumulus_result create_like(cml_light_cache *cache, cml_gl *gl, const cml_atlas *atlas,
                                  const storage *old) {
    const int x = atlas->size[0] / 2;
    const int y = atlas->size[1] / 2;
    const int z = atlas->size[2] / 2;
    if (x == 0) {
        return CUMULUS_OK;
    }
    const cml_texture_desc descs[CML_CACHE_TEXTURES] = {
        {"own depth atlas", FORMAT_R16F, {x, y, z}, CML_ONE_LEVEL, CML_ACCOUNT_LIGHT},
        {"sun depth atlas", FORMAT_R16F, {x, y, z}, CML_ONE_LEVEL, CML_ACCOUNT_LIGHT},
    };
    CML_TRY(cml_textures_create(gl, descs, CML_CACHE_TEXTURES, cache->textures));
    for (int set = 0; set < CML_SET_COUNT && old->sets[set][0].size[0] > 0; set++) {
        CML_TRY(cml_solver_prepare(&cache->solver, gl, atlas, set));
    }
    return CUMULUS_OK;
}

static void copy_light(cml_light_cache *cache, cml_gl *gl, const storage *old,
                       cml_volume_light *light, const cml_slot *slot) {
    int *origin = light->snapshot.origin;
    for (int i = 0; i < CML_CACHE_TEXTURES; i++) {
        cml_light_copy_slot(gl, &old->depths[i], origin, &cache->textures[i], slot, 2, 1);
    }
    for (int set = 0; set < CML_SET_COUNT; set++) {
        for (int i = 0; i < CML_SOLVED_TEXTURES; i++) {
            cml_light_copy_slot(gl, &old->sets[set][i], origin, &cache->solver.sets[set][i], slot,
                                4, cml_solver_layers(set));
        }
        // A round that is under way has lost its scratch, and is owed again.
        light->solves[set].rounds_owed += light->is_in_batch[set];
        light->is_in_batch[set] = false;
    }
    memcpy(origin, slot->origin, sizeof slot->origin);
}

cumulus_result cml_light_cache_follow(cml_light_cache *cache, cml_gl *gl, const cml_field *field) {
    if (is_in_place(cache, field)) {
        return CUMULUS_OK;
    }
    storage old = detach(cache, gl);
    const cumulus_result result = create_like(cache, gl, &field->atlas, &old);
    if (result != CUMULUS_OK || field->atlas.size[0] == 0) {
        storage unfinished = detach(cache, gl);
        destroy(&unfinished, gl);
        memset(&cache->tracker, 0, sizeof cache->tracker);
    }
    for (int i = 0; i < field->volume_count; i++) {
        cml_volume_light *light = light_of(cache, field->volumes[i]);
        if (light) {
            copy_light(cache, gl, &old, light, &field->volumes[i]->slot);
        }
    }
    destroy(&old, gl);
    return result;
}
