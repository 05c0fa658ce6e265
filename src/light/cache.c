#include "light/cache.h"

#include "core/bindings.h"
#include "light/storage.h"

#include <string.h>

cumulus_result cml_light_cache_start(cml_light_cache *cache, cml_gl *gl) {
    CML_TRY(cml_kernel_create(gl, &cml_shader_light_shadow_pass_comp,
                              &cache->kernels[CML_CACHE_OWN_DEPTH]));
    CML_TRY(cml_kernel_create(gl, &cml_shader_light_sun_depth_comp,
                              &cache->kernels[CML_CACHE_SUN_DEPTH]));
    return cml_regions_start(&cache->regions, gl);
}

void cml_light_cache_stop(cml_light_cache *cache, cml_gl *gl) {
    cml_regions_stop(&cache->regions, gl);
    cml_solver_stop(&cache->solver, gl);
    cml_textures_destroy(gl, cache->textures, CML_CACHE_TEXTURES);
    for (int stage = 0; stage < CML_CACHE_TEXTURES; stage++) {
        cml_program_destroy(gl, &cache->kernels[stage]);
    }
}

cumulus_result cml_light_cache_prepare(cml_light_cache *cache, cml_gl *gl, const cml_field *field,
                                       cml_light_grade grade, bool has_lamps) {
    const cml_atlas *atlas = &field->atlas;
    CML_TRY(cml_light_cache_follow(cache, gl, field));
    if (atlas->size[0] == 0 || grade == CML_LIGHT_ESTIMATED) {
        return CUMULUS_OK;
    }
    CML_TRY(cml_solver_prepare(&cache->solver, gl, atlas, CML_SET_SUN));
    return has_lamps ? cml_solver_prepare(&cache->solver, gl, atlas, CML_SET_LAMPS) : CUMULUS_OK;
}

void cml_light_cache_plan(cml_light_cache *cache, cml_scheduler *scheduler, cml_volume_table *table,
                          const cml_field *field, const cml_lamp_table *lamps, cml_vector to_sun,
                          cml_light_grade grade, bool shows_solve) {
    cml_light_plan plan = {.tracker = &cache->tracker,
                           .work = cache->work,
                           .table = table,
                           .to_sun = to_sun,
                           .is_exact = grade == CML_LIGHT_EXACT,
                           .has_solver = shows_solve && grade != CML_LIGHT_ESTIMATED};
    cml_tracker_update(&cache->tracker, scheduler->frame, table, field, lamps, to_sun);
    cml_light_plan_begin(&plan);
    cml_light_plan_deferred(&plan, &cache->batches, scheduler);
    cml_light_plan_end(&plan);
}

static void add_own_depth(cml_regions *regions, int index, const struct volume_record *record) {
    const int *size = record->slot_size;
    const int axis = record->shadow_axis;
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

static void run_stage(cml_light_cache *cache, cml_gl *gl, const cml_volume_table *table,
                      int stage) {
    const cml_program *kernel = &cache->kernels[stage];
    cml_regions_clear(&cache->regions);
    for (int i = 0; i < table->count; i++) {
        const cml_light_work *work = &cache->work[i];
        if (stage == CML_CACHE_SUN_DEPTH) {
            add_sun_depth(&cache->regions, i, &table->records[i], work);
        } else if (work->has_own_depth) {
            add_own_depth(&cache->regions, i, &table->records[i]);
        }
    }
    if (cml_regions_upload(&cache->regions, gl)) {
        cml_texture_bind_image(gl, IMAGE_OUTPUT, &cache->textures[stage]);
        cml_regions_run(&cache->regions, gl, kernel, 1);
    }
}

void cml_light_cache_update(cml_light_cache *cache, cml_gl *gl, const cml_volume_table *table,
                            const cml_texture *blank) {
    static const GLuint UNITS[CML_CACHE_TEXTURES] = {UNIT_OWN_DEPTH, UNIT_SUN_DEPTH};
    for (int stage = 0; stage < CML_CACHE_TEXTURES; stage++) {
        run_stage(cache, gl, table, stage);
        cml_texture_bind_either(gl, UNITS[stage], &cache->textures[stage], blank);
    }
    cml_solver_bind(&cache->solver, gl, blank);
    for (int set = 0; set < CML_SET_COUNT; set++) {
        cml_solver_run(&cache->solver, gl, &cache->regions, table, cache->work, set);
    }
}
