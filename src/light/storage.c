#include "light/storage.h"

#include <string.h>

// The textures whose contents last from frame to frame.
typedef struct storage {
    cml_texture depths[CML_CACHE_TEXTURES];
    cml_texture sets[CML_SET_COUNT][CML_SOLVED_TEXTURES];
} storage;

// Whether the cache holds light of the volume's present content.
static bool has_light_of(const cml_light_cache *cache, const cumulus_volume *volume) {
    const cml_volume_light *light = &cache->tracker.volumes[volume->id];
    return light->update != 0 && light->snapshot.created == volume->created &&
           light->snapshot.replaced == volume->replaced;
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

static cumulus_result create_like(cml_light_cache *cache, cml_gl *gl, const cml_atlas_shape *atlas,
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

static void copy_cells(const cml_light_cache *cache, cml_gl *gl, const storage *old,
                       cml_transfer transfer) {
    for (int i = 0; i < CML_CACHE_TEXTURES; i++) {
        cml_light_transfer(gl, transfer, &old->depths[i], &cache->textures[i], 2, 1);
    }
    for (int set = 0; set < CML_SET_COUNT; set++) {
        for (int i = 0; i < CML_SOLVED_TEXTURES; i++) {
            cml_light_transfer(gl, transfer, &old->sets[set][i], &cache->solver.sets[set][i], 4,
                               cml_solver_layers(set));
        }
    }
    // The lamps' optical depths, in the second half of their flux.
    const cml_texture *from = &old->sets[CML_SET_LAMPS][CML_SOLVED_FLUX];
    const cml_texture *to = &cache->solver.sets[CML_SET_LAMPS][CML_SOLVED_FLUX];
    transfer.from[0] += 4 * from->size[0] / 2;
    transfer.to[0] += 4 * to->size[0] / 2;
    cml_light_transfer(gl, transfer, from, to, 4, LAMP_LAYERS);
}

static void copy_light(cml_light_cache *cache, cml_gl *gl, const storage *old,
                       const cml_arrangement *now, int id) {
    const cml_arrangement *before = &cache->arrangement;
    for (int from = 0; from < before->holdings[id].piece_count; from++) {
        for (int to = 0; to < now->holdings[id].piece_count; to++) {
            cml_transfer transfer;
            if (cml_transfer_between(&cml_pieces_of(before, id)[from], &cml_pieces_of(now, id)[to],
                                     &transfer)) {
                copy_cells(cache, gl, old, transfer);
            }
        }
    }
    cml_volume_light *light = &cache->tracker.volumes[id];
    for (int set = 0; set < CML_SET_COUNT; set++) {
        // A round that is under way has lost its scratch, and is owed again.
        light->solves[set].rounds_owed += light->is_in_batch[set];
        light->is_in_batch[set] = false;
    }
}

static cumulus_result move(cml_light_cache *cache, cml_gl *gl, const cml_field *field) {
    const cml_arrangement *now = &field->store.arrangement;
    storage old = detach(cache, gl);
    const cumulus_result result = create_like(cache, gl, &now->shape, &old);
    if (result != CUMULUS_OK || now->shape.size[0] == 0) {
        storage unfinished = detach(cache, gl);
        destroy(&unfinished, gl);
        memset(&cache->tracker, 0, sizeof cache->tracker);
    }
    for (int i = 0; i < field->volume_count; i++) {
        if (has_light_of(cache, field->volumes[i])) {
            copy_light(cache, gl, &old, now, field->volumes[i]->id);
        }
    }
    destroy(&old, gl);
    return result;
}

cumulus_result cml_light_cache_follow(cml_light_cache *cache, cml_gl *gl, const cml_field *field) {
    const cml_store *store = &field->store;
    if (cache->repack_count != store->repack_count) {
        CML_TRY(move(cache, gl, field));
        cache->repack_count = store->repack_count;
    }
    if (cache->revision != store->revision) {
        cml_arrangement_copy(&cache->arrangement, &store->arrangement);
        cache->revision = store->revision;
    }
    return CUMULUS_OK;
}
