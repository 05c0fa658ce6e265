#include "light/cache.h"

#include "light/storage.h"

#include <string.h>

cumulus_result cml_light_cache_start(cml_light_cache *cache, cml_gl *gl) {
    return cml_regions_start(&cache->regions, gl);
}

void cml_light_cache_stop(cml_light_cache *cache, cml_gl *gl) {
    cml_regions_stop(&cache->regions, gl);
    cml_solver_drop_textures(&cache->solver, gl);
    cml_textures_destroy(gl, cache->textures, CML_CACHE_TEXTURES);
}

cumulus_result cml_light_cache_prepare(cml_light_cache *cache, cml_gl *gl, const cml_field *field,
                                       cml_light_grade grade, bool has_lamps) {
    const cml_atlas_shape *atlas = &field->store.arrangement.shape;
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_light_shadow_pass));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_light_sun_depth));
    CML_TRY(cml_light_cache_follow(cache, gl, field));
    if (atlas->size[0] == 0 || grade == CML_LIGHT_ESTIMATED) {
        return CUMULUS_OK;
    }
    CML_TRY(cml_solver_prepare(&cache->solver, gl, atlas, CML_SET_SUN));
    return has_lamps ? cml_solver_prepare(&cache->solver, gl, atlas, CML_SET_LAMPS) : CUMULUS_OK;
}

int cml_light_cache_plan(cml_light_cache *cache, cml_scheduler *scheduler, cml_volume_table *table,
                         const cml_field *field, const cml_lamp_table *lamps, const void *pass,
                         cml_vector to_sun, cml_light_grade grade, bool shows_solve) {
    cml_light_plan plan = {.tracker = &cache->tracker,
                           .work = cache->work,
                           .table = table,
                           .to_sun = to_sun,
                           .is_exact = grade == CML_LIGHT_EXACT,
                           .is_sliced = grade == CML_LIGHT_SLICED,
                           .has_solver = shows_solve && grade != CML_LIGHT_ESTIMATED};
    cml_tracker_update(&cache->tracker, scheduler->frame, table, field, lamps, pass, to_sun);
    cml_light_plan_begin(&plan);
    if (!plan.is_sliced) {
        cml_light_plan_deferred(&plan, &cache->batches, scheduler);
    }
    cml_light_plan_end(&plan);
    return plan.rounds_left;
}

static void add_own_depth(cml_regions *regions, int index, const struct volume_record *record) {
    const int *size = record->slot_size;
    const int axis = record->light.shadow_axis;
    const int rays[3] = {size[axis == 0 ? 2 : 0] / 2, size[axis == 1 ? 2 : 1] / 2, 1};
    const int bundles = SHADOW_PASS_LAYERS / SHADOW_PASS_SEGMENTS(size[axis] / 2);
    cml_regions_add(regions, index, rays,
                    (const int[]){SHADOW_PASS_WIDTH, SHADOW_PASS_HEIGHT * bundles, 1}, CML_WHOLE);
}

static void add_sun_depth(cml_regions *regions, int index, const struct volume_record *record,
                          const cml_light_work *work) {
    static const int TILE[3] = {DEPTH_TILE_WIDTH, DEPTH_TILE_HEIGHT, DEPTH_TILE_LENGTH};
    const int *size = record->slot_size;
    const int cells[3] = {size[0] / 2, size[1] / 2, size[2] / 2};
    struct region_record *region = cml_regions_add(regions, index, cells, TILE, work->sun_depth);
    if (region) {
        memcpy(region->to_sun, work->to_sun, sizeof region->to_sun);
    }
}

cml_light_resources cml_light_resources_of(const cml_light_cache *cache) {
    const cml_texture *sun = cache->solver.sets[CML_SET_SUN];
    const cml_texture *lamps = cache->solver.sets[CML_SET_LAMPS];
    return (cml_light_resources){
        .own_depth = {&cache->textures[CML_CACHE_OWN_DEPTH], CML_LINEAR},
        .sun_depth_atlas = {&cache->textures[CML_CACHE_SUN_DEPTH], CML_LINEAR},
        .diffuse_atlas = {cml_texture_or(&sun[CML_SOLVED_DIFFUSE], CML_LIKE_LIGHT_ATLAS),
                          CML_LINEAR},
        .flux_atlas = {cml_texture_or(&sun[CML_SOLVED_FLUX], CML_LIKE_LIGHT_ATLAS), CML_LINEAR},
        .lamp_diffuse_atlas = {cml_texture_or(&lamps[CML_SOLVED_DIFFUSE], CML_LIKE_LIGHT_ATLAS),
                               CML_LINEAR},
        .lamp_flux_atlas = {cml_texture_or(&lamps[CML_SOLVED_FLUX], CML_LIKE_LIGHT_ATLAS),
                            CML_LINEAR},
    };
}

void cml_light_cache_update(cml_light_cache *cache, cml_gl *gl, const cml_shared_sets *shared,
                            const cml_volume_table *table) {
    cml_regions *regions = &cache->regions;
    cml_regions_clear(regions);
    for (int i = 0; i < table->count; i++) {
        if (cache->work[i].has_own_depth) {
            add_own_depth(regions, i, &table->records[i]);
        }
    }
    if (cml_regions_upload(regions, gl)) {
        CML_DISPATCH(gl, light_shadow_pass, CML_OVER_REGIONS(regions, 1), .frame = shared->frame,
                     .field = shared->field,
                     .own_depth_image = {&cache->textures[CML_CACHE_OWN_DEPTH], CML_WRITE});
    }

    cml_regions_clear(regions);
    for (int i = 0; i < table->count; i++) {
        add_sun_depth(regions, i, &table->records[i], &cache->work[i]);
    }
    if (cml_regions_upload(regions, gl)) {
        CML_DISPATCH(gl, light_sun_depth, CML_OVER_REGIONS(regions, 1), .frame = shared->frame,
                     .field = shared->field, .light = shared->light,
                     .sun_depth = {&cache->textures[CML_CACHE_SUN_DEPTH], CML_WRITE});
    }

    for (int set = 0; set < CML_SET_COUNT; set++) {
        cml_solver_run(&(const cml_solver_call){&cache->solver, &cache->arrangement, shared,
                                                regions, table, cache->work, set},
                       gl);
    }
}
