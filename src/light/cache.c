#include "light/cache.h"

#include "core/bindings.h"

#include <math.h>
#include <string.h>

static const GLuint UNITS[CML_CACHE_TEXTURES] = {UNIT_OWN_DEPTH, UNIT_SUN_DEPTH, UNIT_SURROUND};

// Radians. The weather follows a sun that has moved less than this within a few frames.
static const double SUN_CREEP = 0.025;

cumulus_result cml_light_cache_start(cml_light_cache *cache, cml_gl *gl) {
    const cml_shader *const shaders[CML_CACHE_TEXTURES] = {&cml_shader_light_sweep_comp,
                                                           &cml_shader_light_sun_depth_comp,
                                                           &cml_shader_light_surround_comp};
    for (int stage = 0; stage < CML_CACHE_TEXTURES; stage++) {
        CML_TRY(cml_kernel_create(gl, shaders[stage], &cache->kernels[stage]));
    }
    return CUMULUS_OK;
}

void cml_light_cache_stop(cml_light_cache *cache, cml_gl *gl) {
    cml_textures_destroy(gl, cache->textures, CML_CACHE_TEXTURES);
    for (int stage = 0; stage < CML_CACHE_TEXTURES; stage++) {
        cml_program_destroy(gl, &cache->kernels[stage]);
    }
}

cumulus_result cml_light_cache_fit(cml_light_cache *cache, cml_gl *gl, const cml_atlas *atlas) {
    const int x = atlas->size[0] / 2;
    const int y = atlas->size[1] / 2;
    const int z = atlas->size[2] / 2;
    const int *size = cache->textures[CML_CACHE_SUN_DEPTH].size;
    if (size[0] == x && size[1] == y && size[2] == z) {
        return CUMULUS_OK;
    }
    cml_textures_destroy(gl, cache->textures, CML_CACHE_TEXTURES);
    memset(cache->entries, 0, sizeof cache->entries);
    const cml_texture_desc descs[CML_CACHE_TEXTURES] = {
        {"own depth atlas", GL_R16F, {x, y, z}, false, CML_ACCOUNT_LIGHT},
        {"sun depth atlas", GL_R16F, {x, y, z}, false, CML_ACCOUNT_LIGHT},
        {"surround atlas", GL_RGBA16F, {x / 2, y / 2, z / 2}, false, CML_ACCOUNT_LIGHT},
    };
    return x > 0 ? cml_textures_create(gl, descs, CML_CACHE_TEXTURES, cache->textures) : CUMULUS_OK;
}

static void aim_sweep(struct volume_record *record, const cumulus_volume *volume,
                      cml_vector to_sun) {
    const cml_vector cells_per_m = cml_affine_direction(volume->cells_from_world, to_sun);
    int axis = 0;
    for (int i = 1; i < 3; i++) {
        axis = fabs(cells_per_m.at[i]) > fabs(cells_per_m.at[axis]) ? i : axis;
    }
    const double m_per_cell = 1.0 / fabs(cells_per_m.at[axis]);
    for (int i = 0; i < 3; i++) {
        record->sweep_shift[i] =
            (int)lround(-cells_per_m.at[i] * m_per_cell * (1 << SWEEP_FRACTION_BITS));
    }
    record->sweep_axis = axis;
    record->sweep_step_m = (float)(2.0 * m_per_cell);
}

static bool needs_sweep(const cml_cache_entry *entry, const cumulus_volume *volume,
                        cml_vector to_sun) {
    return entry->reshaped != volume->reshaped || !cml_vector_equals(entry->to_sun, to_sun);
}

static bool is_behind(const cml_cache_entry *entry, const cumulus_volume *volume,
                      const cml_field *field, cml_vector to_sun) {
    return needs_sweep(entry, volume, to_sun) || entry->revision != field->revision ||
           entry->drift_revision != field->drift_revision;
}

static bool cannot_wait(const cml_cache_entry *entry, const cumulus_volume *volume,
                        const cml_field *field, cml_vector to_sun) {
    if (!volume->ring.family) {
        return needs_sweep(entry, volume, to_sun) || entry->revision != field->revision;
    }
    return entry->reshaped != volume->reshaped ||
           cml_vector_length(cml_vector_difference(entry->to_sun, to_sun)) > SUN_CREEP;
}

static void catch_up(cml_light_cache *cache, const cumulus_volume *volume, const cml_field *field,
                     cml_vector to_sun) {
    cml_cache_entry *entry = &cache->entries[volume->seat];
    const bool keeps_sweep =
        entry->is_fresh[CML_CACHE_OWN_DEPTH] && !needs_sweep(entry, volume, to_sun);
    *entry =
        (cml_cache_entry){to_sun,       volume->reshaped, field->revision, field->drift_revision,
                          cache->frame, {keeps_sweep}};
}

void cml_light_cache_aim(cml_light_cache *cache, cml_volume_table *table, const cml_field *field,
                         cml_vector to_sun) {
    cache->frame++;
    const cumulus_volume *longest_waiting = NULL;
    bool is_spent = false;
    for (int i = 0; i < table->count; i++) {
        const cumulus_volume *volume = table->volumes[i];
        const cml_cache_entry *entry = &cache->entries[volume->seat];
        if (cannot_wait(entry, volume, field, to_sun)) {
            catch_up(cache, volume, field, to_sun);
            is_spent = is_spent || volume->ring.family;
        } else if (is_behind(entry, volume, field, to_sun) &&
                   (!longest_waiting ||
                    entry->frame < cache->entries[longest_waiting->seat].frame)) {
            longest_waiting = volume;
        }
    }
    if (longest_waiting && !is_spent) {
        catch_up(cache, longest_waiting, field, to_sun);
    }
    for (int i = 0; i < table->count; i++) {
        aim_sweep(&table->records[i], table->volumes[i],
                  cache->entries[table->volumes[i]->seat].to_sun);
    }
}

static bool may_be_near(const struct volume_record *a, const struct volume_record *b) {
    const double gap = cml_vector_length(
        cml_vector_difference(cml_vector_of(a->centre), cml_vector_of(b->centre)));
    return gap < a->radius_m + b->radius_m + SURROUND_REACH_CELLS * b->cell_m;
}

// A volume off screen still casts its shadow, and lends its sunlight to neighbours on screen.
static bool is_needed(const cml_volume_table *table, int index, int stage) {
    const struct volume_record *record = &table->records[index];
    if (stage == CML_CACHE_OWN_DEPTH || cml_record_is_on_screen(record)) {
        return true;
    }
    for (int i = 0; stage == CML_CACHE_SUN_DEPTH && i < table->placed_count; i++) {
        if (cml_record_is_on_screen(&table->records[i]) &&
            may_be_near(record, &table->records[i])) {
            return true;
        }
    }
    return false;
}

static void run(cml_gl *gl, const cml_program *kernel, int stage,
                const struct volume_record *record) {
    const int *size = record->slot_size;
    if (stage == CML_CACHE_OWN_DEPTH) {
        const int axis = record->sweep_axis;
        cml_kernel_run(gl, kernel, size[axis == 0 ? 2 : 0] / 2, size[axis == 1 ? 2 : 1] / 2, 1);
    } else {
        const int cell = stage == CML_CACHE_SURROUND ? 4 : 2;
        cml_kernel_run(gl, kernel, size[0] / cell, size[1] / cell, size[2] / cell);
    }
}

void cml_light_cache_update(cml_light_cache *cache, cml_gl *gl, const cml_volume_table *table) {
    for (int stage = 0; stage < CML_CACHE_TEXTURES; stage++) {
        bool has_run = false;
        for (int i = 0; i < table->count; i++) {
            bool *is_fresh = &cache->entries[table->volumes[i]->seat].is_fresh[stage];
            if (*is_fresh || !is_needed(table, i, stage)) {
                continue;
            }
            if (!has_run) {
                cml_texture_bind_image(gl, IMAGE_OUTPUT, &cache->textures[stage]);
            }
            cml_program_set_int(gl, &cache->kernels[stage], LOCATION_INDEX, i);
            run(gl, &cache->kernels[stage], stage, &table->records[i]);
            *is_fresh = true;
            has_run = true;
        }
        if (has_run) {
            cml_kernels_finish(gl);
        }
        cml_texture_bind(gl, UNITS[stage], &cache->textures[stage], CML_SAMPLER_LINEAR);
    }
}
