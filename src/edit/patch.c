#include "edit/patch.h"

#include "gl/kernel.h"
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
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_edit_planes));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_edit_slabs));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_edit_tiles));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_edit_distance_bias));
    CML_TRY(cml_buffer_provide(gl, CML_UNIFORM_BUFFER, sizeof(cml_edit_block), "edit",
                               &patcher->block_buffer));
    return cml_buffer_provide(gl, CML_STORAGE_BUFFER, sizeof patcher->tile_list, "edited tiles",
                              &patcher->tile_buffer);
}

void cml_patcher_stop(cml_patcher *patcher, cml_gl *gl) {
    cml_buffer_destroy(gl, &patcher->hull_buffer);
    cml_buffer_destroy(gl, &patcher->swept_hull_buffer);
    cml_buffer_destroy(gl, &patcher->slab_buffer);
    cml_buffer_destroy(gl, &patcher->plane_buffer);
    cml_buffer_destroy(gl, &patcher->tile_buffer);
    cml_buffer_destroy(gl, &patcher->block_buffer);
}

void cml_patch_release(cml_patch *patch, cml_gl *gl, bool has_gl) {
    cml_textures_release(gl, &patch->untouched, 1, has_gl);
    cml_tiles_destroy(gl->hooks, &patch->tiles);
    *patch = (cml_patch){0};
}

static cumulus_result keep_copy(cml_patch *patch, cml_gl *gl, const cml_store *store,
                                const cumulus_volume *volume) {
    const cml_slot *slot = &volume->slot;
    const int format = volume->content.is_nubis ? FORMAT_R8 : FORMAT_R16F;
    if (memcmp(patch->untouched.size, slot->size, sizeof slot->size) != 0 ||
        patch->untouched.format != format) {
        const cml_texture_desc desc = {"untouched profile",
                                       format,
                                       {slot->size[0], slot->size[1], slot->size[2]},
                                       CML_ONE_LEVEL,
                                       CML_ACCOUNT_FIELD};
        cml_patch_release(patch, gl, true);
        CML_TRY(cml_tiles_create(gl->hooks, slot, &patch->tiles));
        CML_TRY(cml_textures_create(gl, &desc, 1, &patch->untouched));
    }
    const cml_piece all = {.id = volume->id, .box.size = {CML_XYZ(slot->size)}};
    cml_store_read(store, gl, &all, &patch->untouched, NULL);
    patch->filled = volume->filled;
    return CUMULUS_OK;
}

static void set_bias(cml_patch *patch, cml_gl *gl, const cml_store *store, int id, int codes) {
    if (codes == patch->bias_codes) {
        return;
    }
    const cml_piece *pieces = cml_pieces_of(&store->arrangement, id);
    for (int i = 0; i < store->arrangement.holdings[id].piece_count; i++) {
        const int *size = pieces[i].box.size;
        CML_DISPATCH(gl, edit_distance_bias, .size = {size[0] / 2, size[1] / 2, size[2] / 2},
                     .traits_image = {&store->textures[CML_STORE_TRAITS], CML_WRITE},
                     .parameters = {.slot_origin = {CML_XYZ(pieces[i].origin)},
                                    .slot_size = {CML_XYZ(size)},
                                    .codes = patch->bias_codes - codes});
    }
    patch->bias_codes = codes;
}

static size_t masks_for(size_t swept_hulls) {
    return (swept_hulls + SWEPT_HULLS_PER_MASK - 1) / SWEPT_HULLS_PER_MASK;
}

// For as many swept hulls as their buffer holds, so that they grow only when it does.
static cumulus_result fit_buffers(cml_patcher *patcher, cml_gl *gl,
                                  const struct edit_record *edit) {
    const size_t swept_hulls = patcher->swept_hull_buffer.size / sizeof(struct swept_hull_record);
    const size_t shaped =
        swept_hulls < MAX_SHAPED_SWEPT_HULLS ? swept_hulls : MAX_SHAPED_SWEPT_HULLS;
    CML_TRY(cml_buffer_provide(gl, CML_STORAGE_BUFFER, shaped * SWEPT_HULL_PLANES * sizeof(vec4),
                               "swept hulls' planes", &patcher->plane_buffer));
    return cml_buffer_provide(gl, CML_STORAGE_BUFFER,
                              (size_t)edit->slab_count * masks_for(swept_hulls) * sizeof(vec4),
                              "swept hulls' slabs", &patcher->slab_buffer);
}

// Uploads the plan, and finds each swept hull's planes and the slabs that it crosses.
static cml_edit_resources send_plan(cml_patcher *patcher, cml_gl *gl, const cml_edit_plan *plan) {
    const struct edit_record *edit = &plan->block.edit;
    const cml_edit_resources sent = {.edit_block = {&patcher->block_buffer, CML_READ},
                                     .swept_hull_table = {&patcher->swept_hull_buffer, CML_READ}};
    cml_buffer_fill(gl, &patcher->block_buffer, &plan->block,
                    sizeof *edit + (size_t)edit->ripple_count * sizeof *plan->block.ripples);
    cml_buffer_fill(gl, &patcher->swept_hull_buffer, plan->swept_hulls,
                    (size_t)edit->swept_hull_count * sizeof *plan->swept_hulls);
    if (edit->shaped_count > 0) {
        CML_DISPATCH(gl, edit_planes, .size = {edit->shaped_count * SWEPT_HULL_PLANES, 1, 1},
                     .edit = sent, .hull_table = {&patcher->hull_buffer, CML_READ},
                     .plane_table = {&patcher->plane_buffer, CML_WRITE});
    }
    if (edit->swept_hull_count > 0) {
        const int words = 4 * (int)masks_for((size_t)edit->swept_hull_count);
        CML_DISPATCH(gl, edit_slabs, .size = {words, edit->slab_count, 1}, .edit = sent,
                     .slab_table = {&patcher->slab_buffer, CML_WRITE});
    }
    return sent;
}

static void rewrite(cml_patch *patch, cml_patcher *patcher, cml_gl *gl, const cml_field *field,
                    const cml_edit_plan *plan) {
    const cml_edit_resources sent = send_plan(patcher, gl, plan);
    const cml_field_resources unedited = cml_field_resources_of(field);
    const cumulus_volume *volume = plan->volume;
    int first_z = 0;
    const cml_texture *profile = cml_store_profile_of(&field->store, volume->id, &first_z);
    cml_tiles_mark(&patch->tiles, plan);
    size_t next = 0;
    for (;;) {
        const int count =
            cml_tiles_take(&patch->tiles, &next, patcher->tile_list, CML_TILES_AT_ONCE);
        if (count == 0) {
            return;
        }
        patch->cost += count * TILE_COST;
        cml_buffer_fill(gl, &patcher->tile_buffer, patcher->tile_list,
                        (size_t)count * sizeof *patcher->tile_list);
        CML_DISPATCH(gl, edit_tiles, .groups = {GROUPS_IN_TILE, count, 1}, .edit = sent,
                     .plane_table = {&patcher->plane_buffer, CML_READ},
                     .slab_table = {&patcher->slab_buffer, CML_READ},
                     .tile_list = {&patcher->tile_buffer, CML_READ},
                     .untouched = {&patch->untouched, CML_LINEAR}, .field = unedited,
                     .detail_noise = unedited.detail_noise,
                     .profile_image = {profile, CML_WRITE_UNORDERED},
                     .parameters = {CML_SLOT_PARAMETERS(&volume->slot),
                                    .first_page = cml_volume_first_page(volume),
                                    .profile_format = profile->format, .profile_first_z = first_z});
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
        CML_TRY(keep_copy(patch, gl, &field->store, volume));
    }
    cml_noise_generate(&field->noise, gl);
    // The kernel skips cells that the distance field calls empty, so the bias grows before it runs
    // and shrinks only afterwards.
    const float shift_cells = plan->block.edit.most_shift_cells;
    const int codes =
        shift_cells > 0.0F ? (int)ceilf((shift_cells + FILTER_REACH_CELLS) * CODES_IN_CELL) : 0;
    set_bias(patch, gl, &field->store, volume->id,
             codes > patch->bias_codes ? codes : patch->bias_codes);
    rewrite(patch, patcher, gl, field, plan);
    set_bias(patch, gl, &field->store, volume->id, codes);
    patch->hash = hash;
    volume->edited = ++field->clock;
    return CUMULUS_OK;
}
