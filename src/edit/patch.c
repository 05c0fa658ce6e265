#include "edit/patch.h"

#include "core/bindings.h"
#include "gl/copy.h"
#include "gl/state.h"

#include <math.h>
#include <string.h>

// Filtering carries shifted cloud up to a cell's diagonal further.
static const float FILTER_REACH_CELLS = 1.75F;
static const float CODES_IN_CELL = 4.0F;

cumulus_result cml_patcher_prepare(cml_patcher *patcher, cml_gl *gl) {
    CML_TRY(cml_kernel_provide(gl, &cml_shader_edit_tiles_comp, &patcher->tile_kernel));
    CML_TRY(cml_kernel_provide(gl, &cml_shader_edit_slack_comp, &patcher->slack_kernel));
    CML_TRY(cml_buffer_provide(gl, GL_UNIFORM_BUFFER, sizeof(cml_edit_block), "edit",
                               &patcher->block_buffer));
    return cml_buffer_provide(gl, GL_SHADER_STORAGE_BUFFER, sizeof patcher->tile_list,
                              "edited tiles", &patcher->tile_buffer);
}

void cml_patcher_stop(cml_patcher *patcher, cml_gl *gl) {
    cml_buffer_destroy(gl, &patcher->hull_buffer);
    cml_buffer_destroy(gl, &patcher->sweep_buffer);
    cml_buffer_destroy(gl, &patcher->tile_buffer);
    cml_buffer_destroy(gl, &patcher->block_buffer);
    cml_program_destroy(gl, &patcher->slack_kernel);
    cml_program_destroy(gl, &patcher->tile_kernel);
}

void cml_patch_release(cml_patch *patch, cml_gl *gl, bool has_gl) {
    (has_gl ? cml_textures_destroy : cml_textures_forget)(gl, &patch->untouched, 1);
    cml_tiles_destroy(gl->hooks, &patch->tiles);
    *patch = (cml_patch){0};
}

static cumulus_result keep_copy(cml_patch *patch, cml_gl *gl, const cml_atlas *atlas,
                                const cumulus_volume *volume) {
    const cml_slot *slot = &volume->slot;
    if (memcmp(patch->untouched.size, slot->size, sizeof slot->size) != 0) {
        const cml_texture_desc desc = {"untouched profile",
                                       GL_R16F,
                                       {slot->size[0], slot->size[1], slot->size[2]},
                                       false,
                                       CML_ACCOUNT_FIELD};
        cml_patch_release(patch, gl, true);
        CML_TRY(cml_tiles_create(gl->hooks, slot, &patch->tiles));
        CML_TRY(cml_textures_create(gl, &desc, 1, &patch->untouched));
    }
    cml_texture_copy(gl, &atlas->textures[CML_ATLAS_PROFILE], slot->origin, &patch->untouched,
                     (const int[]){0, 0, 0}, slot->size);
    patch->filled = volume->filled;
    return CUMULUS_OK;
}

static void set_slack(cml_patch *patch, const cml_program *kernel, cml_gl *gl,
                      const cml_atlas *atlas, const cml_slot *slot, int codes) {
    if (codes == patch->slack_codes) {
        return;
    }
    cml_kernels_finish(gl);
    cml_texture_bind_image(gl, IMAGE_OUTPUT, &atlas->textures[CML_ATLAS_TRAITS]);
    cml_program_set_ints(gl, kernel, LOCATION_SLOT_ORIGIN, slot->origin);
    cml_program_set_ints(gl, kernel, LOCATION_SLOT_SIZE, slot->size);
    cml_program_set_int(gl, kernel, LOCATION_INDEX, patch->slack_codes - codes);
    cml_kernel_run(gl, kernel, slot->size[0] / 2, slot->size[1] / 2, slot->size[2] / 2);
    cml_kernels_finish(gl);
    patch->slack_codes = codes;
}

static void rewrite(cml_patch *patch, cml_patcher *patcher, cml_gl *gl, const cml_field *field,
                    const cml_edit_plan *plan) {
    const cml_program *kernel = &patcher->tile_kernel;
    cml_buffer_fill(gl, &patcher->block_buffer, UNIFORM_SLOT_EDIT, &plan->block,
                    sizeof plan->block);
    cml_buffer_fill(gl, &patcher->sweep_buffer, STORAGE_SLOT_SWEEPS, plan->sweeps,
                    (size_t)plan->block.edit.sweep_count * sizeof *plan->sweeps);
    cml_gl_bind_buffer_slot(gl, GL_SHADER_STORAGE_BUFFER, STORAGE_SLOT_HULLS,
                            patcher->hull_buffer.name);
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
        cml_buffer_fill(gl, &patcher->tile_buffer, STORAGE_SLOT_TILES, patcher->tile_list,
                        (size_t)count * sizeof *patcher->tile_list);
        cml_kernel_run(gl, kernel, count * kernel->group_size[0], 1, 1);
    }
}

cumulus_result cml_patch_apply(cml_patch *patch, cml_patcher *patcher, cml_gl *gl, cml_field *field,
                               cumulus_volume *volume, const cml_edit_plan *plan, uint64_t salt) {
    if (patch->filled != volume->filled) {
        patch->hash = 0;
        patch->slack_codes = 0;
    }
    const uint64_t hash = cml_plan_is_empty(plan) ? 0 : (cml_plan_hash(plan) + salt) << 1 | 1;
    if (hash == patch->hash) {
        return CUMULUS_OK;
    }
    if (patch->filled != volume->filled) {
        CML_TRY(keep_copy(patch, gl, &field->atlas, volume));
    }
    // The kernel leaves alone what the distance calls empty, so that rises only after it has run.
    const float shift_cells = plan->block.edit.most_shift_cells;
    const int codes =
        shift_cells > 0.0F ? (int)ceilf((shift_cells + FILTER_REACH_CELLS) * CODES_IN_CELL) : 0;
    const cml_program *slack = &patcher->slack_kernel;
    set_slack(patch, slack, gl, &field->atlas, &volume->slot,
              codes > patch->slack_codes ? codes : patch->slack_codes);
    rewrite(patch, patcher, gl, field, plan);
    set_slack(patch, slack, gl, &field->atlas, &volume->slot, codes);
    patch->hash = hash;
    volume->edited = ++field->clock;
    return CUMULUS_OK;
}
