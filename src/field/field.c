#include "field/field.h"

#include <string.h>

cumulus_result cml_field_start(cml_field *field, cml_gl *gl) {
    CML_TRY(cml_store_start(&field->store, gl));
    return cml_noise_create(&field->noise, gl);
}

void cml_field_stop(cml_field *field, cml_gl *gl) {
    cml_noise_destroy(&field->noise, gl);
    cml_store_stop(&field->store, gl);
}

void cml_field_add(cml_field *field, cumulus_volume *volume) {
    volume->id = 0;
    while (field->is_id_taken[volume->id]) {
        volume->id++;
    }
    field->is_id_taken[volume->id] = true;
    field->volumes[field->volume_count++] = volume;
    volume->created = ++field->clock;
}

void cml_field_remove(cml_field *field, cumulus_volume *volume) {
    int kept = 0;
    for (int i = 0; i < field->volume_count; i++) {
        if (field->volumes[i] != volume) {
            field->volumes[kept++] = field->volumes[i];
        }
    }
    field->volume_count = kept;
    field->is_id_taken[volume->id] = false;
    field->cascade_count -= volume->ring.family != 0;
    cml_store_remove(&field->store, volume->id);
    field->has_freed_slots = field->has_freed_slots || cml_volume_has_content(volume);
}

static cml_claim claim_of(const cumulus_volume *volume, const cml_content *content) {
    const cml_slot slot = cml_slot_for(content->cells);
    return (cml_claim){.id = volume->id,
                       .size = {slot.size[0], slot.size[1], slot.size[2]},
                       .is_wide = !content->is_nubis,
                       .is_cascade = volume->ring.family != 0,
                       .part_count = content->has_room ? 0 : content->part_count,
                       .parts = content->parts};
}

// Returns how many parts they have.
static int list_claims(cml_field *field, const cumulus_volume *left_out) {
    cml_claims *claims = &field->store.planner.claims;
    int part_count = 0;
    claims->count = 0;
    for (int i = 0; i < field->volume_count; i++) {
        const cumulus_volume *volume = field->volumes[i];
        if (volume != left_out && cml_volume_has_content(volume)) {
            claims->items[claims->count++] = claim_of(volume, &volume->content);
            part_count += volume->content.part_count;
        }
    }
    return part_count;
}

// Tells each volume where the store has put it.
static void locate_volumes(cml_field *field) {
    const cml_arrangement *arrangement = &field->store.arrangement;
    for (int i = 0; i < field->volume_count; i++) {
        cumulus_volume *volume = field->volumes[i];
        const struct cml_holding *holding = &arrangement->holdings[volume->id];
        if (holding->piece_count == 0) {
            continue;
        }
        volume->slot = cml_slot_for(volume->content.cells);
        volume->is_cut = holding->is_cut;
        volume->first_page = holding->first_page;
        if (!holding->is_cut) {
            memcpy(volume->slot.origin, cml_pieces_of(arrangement, volume->id)->origin,
                   sizeof volume->slot.origin);
        }
    }
}

static bool needs_same_space(const cml_claim *a, const cml_claim *b) {
    return memcmp(a->size, b->size, sizeof a->size) == 0 && a->is_wide == b->is_wide &&
           a->part_count == b->part_count &&
           memcmp(a->parts, b->parts, (size_t)a->part_count * sizeof *a->parts) == 0;
}

// It takes away the content's parts if the field has too many.
static cumulus_result find_space(cml_field *field, cml_gl *gl, const cumulus_volume *volume,
                                 cml_content *content) {
    const int part_count = list_claims(field, volume) + content->part_count;
    if (field->stores_empty_pages || part_count + MAX_VOLUMES > CML_MAX_ITEMS) {
        content->part_count = 0;
    }
    const cml_claim before = claim_of(volume, &volume->content);
    const cml_claim after = claim_of(volume, content);
    if (cml_volume_has_content(volume) && needs_same_space(&before, &after)) {
        return CUMULUS_OK;
    }
    field->store.planner.claims.items[field->store.planner.claims.count++] = after;
    return cml_store_admit(&field->store, gl, 1);
}

// Only a density grid with no detail is made and drawn without noise.
static bool needs_noise(const cumulus_volume *volume) {
    return volume->content.is_nubis || volume->desc.detail > 0.0F;
}

cumulus_result cml_field_fill(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                              const cml_content *content, const cml_atlas *staging,
                              const int corner[3]) {
    cml_slot slot = cml_slot_for(content->cells);
    memcpy(slot.origin, corner, sizeof slot.origin);
    cml_texture scratch[CML_DISTANCE_SCRATCH];
    CML_TRY(cml_noise_prepare(gl));
    CML_TRY(cml_distance_scratch_create(gl, &slot, scratch));
    cml_distance_find(gl, staging, &slot, scratch);
    cml_textures_destroy(gl, scratch, CML_DISTANCE_SCRATCH);

    cml_content stored = *content;
    CML_TRY(find_space(field, gl, volume, &stored));
    volume->content = stored;
    volume->filled = volume->replaced = ++field->clock;
    locate_volumes(field);
    cml_store_write(&field->store, gl, volume->id, staging, corner);
    if (needs_noise(volume)) {
        cml_noise_generate(&field->noise, gl);
    }
    return CUMULUS_OK;
}

void cml_field_refill(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                      const cml_atlas *staging) {
    cml_store_write(&field->store, gl, volume->id, staging, (const int[]){0, 0, 0});
    volume->filled = ++field->clock;
    field->drift_revision++;
}

cumulus_result cml_field_add_cascades(cml_field *field, cml_gl *gl, cumulus_volume *const *cascades,
                                      int count) {
    CML_TRY(cml_noise_prepare(gl));
    cml_noise_generate(&field->noise, gl);
    for (int i = 0; i < count; i++) {
        cml_field_add(field, cascades[i]);
        cascades[i]->ring.family = cascades[0]->id + 1;
    }
    field->cascade_count += count;
    list_claims(field, NULL);
    const cumulus_result result = cml_store_admit(&field->store, gl, count);
    for (int i = 0; result != CUMULUS_OK && i < count; i++) {
        cml_field_remove(field, cascades[i]);
    }
    locate_volumes(field);
    return result;
}

void cml_field_trim(cml_field *field, cml_gl *gl) {
    if (!field->has_freed_slots) {
        return;
    }
    // If there is no memory for smaller atlases the larger ones still work, so errors are muted.
    cml_hooks *host_hooks = gl->hooks;
    cml_hooks silent = *host_hooks;
    silent.log = NULL;
    gl->hooks = &silent;
    list_claims(field, NULL);
    (void)cml_store_trim(&field->store, gl);
    gl->hooks = host_hooks;
    locate_volumes(field);
    field->has_freed_slots = false;
}

void cml_field_provide_noise(cml_field *field, cml_gl *gl) {
    for (int i = 0; i < field->volume_count && !field->noise.is_generated; i++) {
        const cumulus_volume *volume = field->volumes[i];
        if (cml_volume_has_content(volume) && needs_noise(volume)) {
            cml_noise_generate(&field->noise, gl);
        }
    }
}

cml_field_resources cml_field_resources_of(const cml_field *field) {
    const cml_texture *textures = field->store.textures;
    const bool has_bytes = field->store.arrangement.shape.byte_depth > 0;
    const cml_texture *wide = &textures[CML_STORE_WIDE_PROFILE];
    return (cml_field_resources){
        .profile_atlas = {has_bytes ? &textures[CML_STORE_BYTE_PROFILE] : wide, CML_LINEAR},
        .second_profile_atlas = {has_bytes ? wide : &cml_no_texture, CML_LINEAR},
        .atlas_block = {&field->store.shape_buffer, CML_READ},
        .traits_atlas = {&textures[CML_STORE_TRAITS], CML_LINEAR},
        .detail_noise = {&field->noise.textures[CML_NOISE_DETAIL], CML_TILING},
    };
}
