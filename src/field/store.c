#include "field/store.h"

#include "core/scalar.h"
#include "field/page_table.h"
#include "gl/copy.h"
#include "gl/kernel.h"

#include <math.h>
#include <string.h>

void cml_transfer_run(cml_gl *gl, const cml_transfer *transfer, const cml_texture *from,
                      const cml_texture *to, int side) {
    cml_transfer texels;
    for (int axis = 0; axis < 3; axis++) {
        texels.from[axis] = transfer->from[axis] / side;
        texels.to[axis] = transfer->to[axis] / side;
        texels.size[axis] = transfer->size[axis] / side;
    }
    cml_texture_copy(gl, from, texels.from, to, texels.to, texels.size);
}

static const cml_texture *profile_at(const cml_texture *textures, const cml_atlas_shape *shape,
                                     const cml_piece *piece, int *first_z) {
    const bool is_wide = piece->origin[2] >= shape->byte_depth;
    *first_z = is_wide ? shape->byte_depth : 0;
    return &textures[is_wide ? CML_STORE_WIDE_PROFILE : CML_STORE_BYTE_PROFILE];
}

const cml_texture *cml_store_profile_of(const cml_store *store, int id, int *first_z) {
    return profile_at(store->textures, &store->arrangement.shape,
                      cml_pieces_of(&store->arrangement, id), first_z);
}

// `profile` starts at `first_z` of the window's atlases.
static void read_window(const cml_store *store, cml_gl *gl, const cml_piece *window,
                        const cml_texture *profile, int first_z, const cml_texture *traits) {
    const cml_piece *pieces = cml_pieces_of(&store->arrangement, window->id);
    for (int i = 0; i < store->arrangement.holdings[window->id].piece_count; i++) {
        cml_transfer transfer;
        if (!cml_transfer_between(&pieces[i], window, &transfer)) {
            continue;
        }
        if (traits) {
            cml_transfer_run(gl, &transfer, &store->textures[CML_STORE_TRAITS], traits, 2);
        }
        int source_z = 0;
        const cml_texture *source = cml_store_profile_of(store, window->id, &source_z);
        transfer.from[2] -= source_z;
        transfer.to[2] -= first_z;
        cml_transfer_run(gl, &transfer, source, profile, 1);
    }
}

void cml_store_read(const cml_store *store, cml_gl *gl, const cml_piece *window,
                    const cml_texture *profile, const cml_texture *traits) {
    read_window(store, gl, window, profile, 0, traits);
}

void cml_store_write(const cml_store *store, cml_gl *gl, int id, const cml_atlas *from,
                     const int corner[3]) {
    int first_z = 0;
    const cml_texture *profile = cml_store_profile_of(store, id, &first_z);
    const cml_piece *pieces = cml_pieces_of(&store->arrangement, id);
    for (int i = 0; i < store->arrangement.holdings[id].piece_count; i++) {
        cml_transfer transfer = {.to = {CML_XYZ(pieces[i].origin)},
                                 .size = {CML_XYZ(pieces[i].box.size)}};
        for (int axis = 0; axis < 3; axis++) {
            transfer.from[axis] = corner[axis] + pieces[i].box.origin[axis];
        }
        cml_transfer_run(gl, &transfer, &from->textures[CML_ATLAS_TRAITS],
                         &store->textures[CML_STORE_TRAITS], 2);
        transfer.to[2] -= first_z;
        cml_transfer_run(gl, &transfer, &from->textures[CML_ATLAS_PROFILE], profile, 1);
    }
}

static cumulus_result create_textures(cml_gl *gl, const cml_atlas_shape *shape,
                                      cml_texture textures[CML_STORE_TEXTURES]) {
    const int *size = shape->size;
    const int half[3] = {size[0] / 2, size[1] / 2, size[2] / 2};
    const cml_texture_desc descs[CML_STORE_TEXTURES] = {
        {"profile atlas",
         FORMAT_R8,
         {CML_XY(size), shape->byte_depth},
         CML_ONE_LEVEL,
         CML_ACCOUNT_FIELD},
        {"wide profile atlas",
         FORMAT_R16F,
         {CML_XY(size), shape->wide_depth},
         CML_ONE_LEVEL,
         CML_ACCOUNT_FIELD},
        {"traits atlas", FORMAT_RGBA8, {CML_XYZ(half)}, CML_ONE_LEVEL, CML_ACCOUNT_FIELD},
    };
    for (int i = 0; i < CML_STORE_TEXTURES; i++) {
        if (descs[i].size[2] > 0) {
            CML_TRY(cml_textures_create(gl, &descs[i], 1, &textures[i]));
        }
    }
    return CUMULUS_OK;
}

static unsigned constants_for(const cml_arrangement *arrangement) {
    return (arrangement->has_cuts ? CML_HAS_CUTS : 0U) |
           (cml_has_two_profiles(&arrangement->shape) ? CML_HAS_TWO_PROFILES : 0U);
}

static void send_shape(const cml_store *store, cml_gl *gl) {
    const cml_atlas_shape *shape = &store->arrangement.shape;
    const float depth = (float)shape->size[2];
    const int first_depth = shape->byte_depth > 0 ? shape->byte_depth : shape->wide_depth;
    struct atlas_record record = {
        .second_profile_z = (float)first_depth / fmaxf(depth, 1.0F),
        .table_bits = {cml_page_table_bits(shape->size[0]), cml_page_table_bits(shape->size[1])},
        .profile_z_scales = {depth / (float)cml_max(first_depth, 1),
                             depth / (float)cml_max(shape->wide_depth, 1)},
    };
    for (int axis = 0; axis < 3; axis++) {
        record.cells[axis] = (float)shape->size[axis];
        record.cell_size[axis] = 1.0F / fmaxf(record.cells[axis], 1.0F);
    }
    cml_buffer_fill(gl, &store->shape_buffer, &record, sizeof record);
}

// Moves to new textures that are arranged as planned. The first `kept` claims keep their cells.
static cumulus_result repack(cml_store *store, cml_gl *gl, int kept) {
    const cml_arrangement *plan = &store->planner.plan;
    const cml_claims *claims = &store->planner.claims;
    cml_texture made[CML_STORE_TEXTURES] = {{0}};
    cumulus_result result = create_textures(gl, &plan->shape, made);
    if (result == CUMULUS_OK && constants_for(plan) != constants_for(&store->arrangement)) {
        result = cml_kernels_specialize(gl, constants_for(plan));
    }
    if (result != CUMULUS_OK) {
        cml_textures_destroy(gl, made, CML_STORE_TEXTURES);
        return result;
    }
    for (int i = 0; i < claims->count; i++) {
        const cml_claim *claim = &claims->items[i];
        const cml_piece *pieces = cml_pieces_of(plan, claim->id);
        int first_z = 0;
        const cml_texture *profile = profile_at(made, &plan->shape, pieces, &first_z);
        for (int piece = 0; i < kept && piece < plan->holdings[claim->id].piece_count; piece++) {
            read_window(store, gl, &pieces[piece], profile, first_z, &made[CML_STORE_TRAITS]);
        }
    }
    for (int i = 0; i < claims->count; i++) {
        if (plan->holdings[claims->items[i].id].is_cut) {
            cml_page_table_write(gl, &made[CML_STORE_TRAITS], plan, &claims->items[i]);
        }
    }
    cml_textures_destroy(gl, store->textures, CML_STORE_TEXTURES);
    memcpy(store->textures, made, sizeof made);
    cml_arrangement_copy(&store->arrangement, plan);
    send_shape(store, gl);
    store->revision++;
    store->repack_count++;
    return CUMULUS_OK;
}

cumulus_result cml_store_admit(cml_store *store, cml_gl *gl, int count) {
    const cml_claims *claims = &store->planner.claims;
    const int first = claims->count - count;
    switch (cml_planner_admit(&store->planner, &store->arrangement, count)) {
    case CML_IN_PLACE:
        cml_arrangement_copy(&store->arrangement, &store->planner.plan);
        store->revision++;
        return CUMULUS_OK;
    case CML_REPACKED:
        return repack(store, gl, first);
    default:
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_LIMIT,
                        "no room for %dx%dx%d more cells: all volumes together must pack into %d "
                        "cells a side",
                        CML_XYZ(claims->items[first].size), CML_ATLAS_MAX_SIDE);
    }
}

cumulus_result cml_store_trim(cml_store *store, cml_gl *gl) {
    return cml_planner_trim(&store->planner, &store->arrangement)
               ? repack(store, gl, store->planner.claims.count)
               : CUMULUS_OK;
}

void cml_store_remove(cml_store *store, int id) {
    cml_arrangement_remove(&store->arrangement, id);
    store->revision++;
}

cumulus_result cml_store_start(cml_store *store, cml_gl *gl) {
    CML_TRY(cml_buffer_create(gl, CML_UNIFORM_BUFFER, sizeof(struct atlas_record), "atlas shape",
                              &store->shape_buffer));
    send_shape(store, gl);
    return CUMULUS_OK;
}

void cml_store_stop(cml_store *store, cml_gl *gl) {
    cml_buffer_destroy(gl, &store->shape_buffer);
    cml_textures_destroy(gl, store->textures, CML_STORE_TEXTURES);
}
