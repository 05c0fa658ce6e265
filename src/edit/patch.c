#include "edit/patch.h"

#include "core/bindings.h"
#include "gl/copy.h"
#include "gl/state.h"
#include "schedule/scheduler.h"

#include <math.h>
#include <string.h>

// Filtering carries shifted cloud up to a cell's diagonal further.
static const float FILTER_REACH_CELLS = 1.75F;
// Steps of the distance field's 8-bit code.
static const float CODES_IN_CELL = 4.0F;
enum { GROUPS_IN_TILE = 8 };
// A rewrite has three dispatches, and reads and writes each cell of its tiles.
static const double REWRITE_COST = 3.0 * CML_DISPATCH_COST;
static const double TILE_COST = 2.0 * EDIT_TILE_SIDE * EDIT_TILE_SIDE * EDIT_TILE_SIDE;

cumulus_result cml_patcher_prepare(cml_patcher *patcher, cml_gl *gl) {
    CML_TRY(cml_kernel_provide(gl, &cml_shader_edit_planes_comp, &patcher->plane_kernel));
    CML_TRY(cml_kernel_provide(gl, &cml_shader_edit_slabs_comp, &patcher->slab_kernel));
    CML_TRY(cml_kernel_provide(gl, &cml_shader_edit_tiles_comp, &patcher->tile_kernel));
    CML_TRY(cml_kernel_provide(gl, &cml_shader_edit_distance_bias_comp, &patcher->bias_kernel));
    CML_TRY(cml_buffer_provide(gl, GL_UNIFORM_BUFFER, sizeof(cml_edit_block), "edit",
                               &patcher->block_buffer));
    return cml_buffer_provide(gl, GL_SHADER_STORAGE_BUFFER, sizeof patcher->tile_list,
                              "edited tiles", &patcher->tile_buffer);
}

void cml_patcher_stop(cml_patcher *patcher, cml_gl *gl) {
    cml_buffer_destroy(gl, &patcher->hull_buffer);
    cml_buffer_destroy(gl, &patcher->swept_hull_buffer);
    cml_buffer_destroy(gl, &patcher->slab_buffer);
    cml_buffer_destroy(gl, &patcher->plane_buffer);
    cml_buffer_destroy(gl, &patcher->tile_buffer);
    cml_buffer_destroy(gl, &patcher->block_buffer);
    cml_program_destroy(gl, &patcher->bias_kernel);
    cml_program_destroy(gl, &patcher->tile_kernel);
    cml_program_destroy(gl, &patcher->slab_kernel);
    cml_program_destroy(gl, &patcher->plane_kernel);
}

void cml_patch_release(cml_patch *patch, cml_gl *gl, bool has_gl) {
    cml_textures_release(gl, &patch->untouched, 1, has_gl);
    cml_tiles_destroy(gl->hooks, &patch->tiles);
    *patch = (cml_patch){0};
}

static cumulus_result keep_copy(cml_patch *patch, cml_gl *gl, const cml_atlas *atlas,
                                const cumulus_volume *volume) {
    const cml_slot *slot = &volume->slot;
    const cml_texture *profile = &atlas->textures[CML_ATLAS_PROFILE];
    if (memcmp(patch->untouched.size, slot->size, sizeof slot->size) != 0 ||
        patch->untouched.format != profile->format) {
        const cml_texture_desc desc = {"untouched profile",
                                       profile->format,
                                       {slot->size[0], slot->size[1], slot->size[2]},
                                       CML_ONE_LEVEL,
                                       CML_ACCOUNT_FIELD};
        cml_patch_release(patch, gl, true);
        CML_TRY(cml_tiles_create(gl->hooks, slot, &patch->tiles));
        CML_TRY(cml_textures_create(gl, &desc, 1, &patch->untouched));
    }
    // The volume before this one may have just been rewritten.
    cml_kernels_finish(gl);
    cml_texture_copy(gl, profile, slot->origin, &patch->untouched, (const int[]){0, 0, 0},
                     slot->size);
    patch->filled = volume->filled;
    return CUMULUS_OK;
}

static void set_bias(cml_patch *patch, const cml_program *kernel, cml_gl *gl,
                     const cml_atlas *atlas, const cml_slot *slot, int codes) {
    if (codes == patch->bias_codes) {
        return;
    }
    cml_kernels_finish(gl);
    cml_texture_bind_image(gl, IMAGE_OUTPUT, &atlas->textures[CML_ATLAS_TRAITS]);
    cml_program_set_ints(gl, kernel, LOCATION_SLOT_ORIGIN, slot->origin);
    cml_program_set_ints(gl, kernel, LOCATION_SLOT_SIZE, slot->size);
    cml_program_set_int(gl, kernel, LOCATION_INDEX, patch->bias_codes - codes);
    cml_kernel_run(gl, kernel, slot->size[0] / 2, slot->size[1] / 2, slot->size[2] / 2);
    cml_kernels_finish(gl);
    patch->bias_codes = codes;
}

static size_t quads_for(size_t swept_hulls) {
    return (swept_hulls + SWEPT_HULLS_IN_QUAD - 1) / SWEPT_HULLS_IN_QUAD;
}

// For as many swept hulls as their buffer holds, so that they grow only when it does.
static cumulus_result fit_buffers(cml_patcher *patcher, cml_gl *gl,
                                  const struct edit_record *edit) {
    const size_t swept_hulls = patcher->swept_hull_buffer.size / sizeof(struct swept_hull_record);
    const size_t shaped =
        swept_hulls < MAX_SHAPED_SWEPT_HULLS ? swept_hulls : MAX_SHAPED_SWEPT_HULLS;
    CML_TRY(cml_buffer_provide(gl, GL_SHADER_STORAGE_BUFFER,
                               shaped * SWEPT_HULL_PLANES * sizeof(vec4), "swept hulls' planes",
                               &patcher->plane_buffer));
    return cml_buffer_provide(gl, GL_SHADER_STORAGE_BUFFER,
                              (size_t)edit->slab_count * quads_for(swept_hulls) * sizeof(vec4),
                              "swept hulls' slabs", &patcher->slab_buffer);
}

static void bind_storage(cml_gl *gl, GLuint slot, const cml_buffer *buffer) {
    cml_gl_bind_buffer_slot(gl, GL_SHADER_STORAGE_BUFFER, slot, buffer->name);
}

static void send_plan(cml_patcher *patcher, cml_gl *gl, const cml_edit_plan *plan) {
    const struct edit_record *edit = &plan->block.edit;
    cml_buffer_fill(gl, &patcher->block_buffer, UNIFORM_SLOT_EDIT, &plan->block,
                    sizeof *edit + (size_t)edit->ripple_count * sizeof *plan->block.ripples);
    cml_buffer_fill(gl, &patcher->swept_hull_buffer, STORAGE_SLOT_SWEPT_HULLS, plan->swept_hulls,
                    (size_t)edit->swept_hull_count * sizeof *plan->swept_hulls);
    bind_storage(gl, STORAGE_SLOT_HULLS, &patcher->hull_buffer);
    bind_storage(gl, STORAGE_SLOT_PLANES, &patcher->plane_buffer);
    bind_storage(gl, STORAGE_SLOT_SLABS, &patcher->slab_buffer);
    if (edit->swept_hull_count == 0) {
        return;
    }
    // The volume before this one may still be reading what these write.
    gl->call.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    if (edit->shaped_count > 0) {
        cml_kernel_run(gl, &patcher->plane_kernel, edit->shaped_count * SWEPT_HULL_PLANES, 1, 1);
    }
    const int words = 4 * (int)quads_for((size_t)edit->swept_hull_count);
    cml_kernel_run(gl, &patcher->slab_kernel, words, edit->slab_count, 1);
    gl->call.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

static void rewrite(cml_patch *patch, cml_patcher *patcher, cml_gl *gl, const cml_field *field,
                    const cml_edit_plan *plan) {
    const cml_program *kernel = &patcher->tile_kernel;
    send_plan(patcher, gl, plan);
    cml_field_bind(field, gl);
    cml_texture_bind(gl, UNIT_COPIED, &patch->untouched, CML_SAMPLER_LINEAR);
    cml_texture_bind_image(gl, IMAGE_OUTPUT, &field->atlas.textures[CML_ATLAS_PROFILE]);
    cml_tiles_mark(&patch->tiles, plan);
    size_t next = 0;
    for (;;) {
        const int count =
            cml_tiles_take(&patch->tiles, &next, patcher->tile_list, CML_TILES_AT_ONCE);
        if (count == 0) {
            return;
        }
        patch->cost += count * TILE_COST;
        cml_buffer_fill(gl, &patcher->tile_buffer, STORAGE_SLOT_TILES, patcher->tile_list,
                        (size_t)count * sizeof *patcher->tile_list);
        cml_kernel_run(gl, kernel, GROUPS_IN_TILE * kernel->group_size[0],
                       count * kernel->group_size[1], 1);
    }
}

cumulus_result cml_patch_apply(cml_patch *patch, cml_patcher *patcher, cml_gl *gl, cml_field *field,
                               cumulus_volume *volume, const cml_edit_plan *plan,
                               uint64_t hull_revision) {
    if (patch->filled != volume->filled) {
        patch->hash = 0;
        patch->bias_codes = 0;
    }
    const uint64_t hash =
        cml_plan_is_empty(plan) ? 0 : (cml_plan_hash(plan) + hull_revision) << 1 | 1;
    patch->cost = hash == patch->hash ? 0.0 : REWRITE_COST;
    if (hash == patch->hash) {
        return CUMULUS_OK;
    }
    CML_TRY(fit_buffers(patcher, gl, &plan->block.edit));
    if (patch->filled != volume->filled) {
        CML_TRY(keep_copy(patch, gl, &field->atlas, volume));
    }
    cml_noise_generate(&field->noise, gl);
    // The kernel skips cells that the distance field calls empty, so the bias grows before it runs
    // and shrinks only afterwards.
    const float shift_cells = plan->block.edit.most_shift_cells;
    const int codes =
        shift_cells > 0.0F ? (int)ceilf((shift_cells + FILTER_REACH_CELLS) * CODES_IN_CELL) : 0;
    const cml_program *bias = &patcher->bias_kernel;
    set_bias(patch, bias, gl, &field->atlas, &volume->slot,
             codes > patch->bias_codes ? codes : patch->bias_codes);
    rewrite(patch, patcher, gl, field, plan);
    set_bias(patch, bias, gl, &field->atlas, &volume->slot, codes);
    patch->hash = hash;
    volume->edited = ++field->clock;
    return CUMULUS_OK;
}
