#include "field/field.h"

cumulus_result cml_field_start(cml_field *field, cml_gl *gl) {
    return cml_noise_create(&field->noise, gl);
}

void cml_field_stop(cml_field *field, cml_gl *gl) {
    cml_noise_destroy(&field->noise, gl);
    cml_atlas_destroy(&field->atlas, gl);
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
    field->has_freed_slots = true;
    field->has_freed_cascades = field->has_freed_cascades || volume->ring.family != 0;
}

static cml_packing *list_slots(cml_field *field, const cumulus_volume *left_out) {
    field->packing.count = 0;
    for (int i = 0; i < field->volume_count; i++) {
        cumulus_volume *volume = field->volumes[i];
        if (volume != left_out && cml_volume_has_content(volume)) {
            cml_packing_append(&field->packing, volume);
        }
    }
    return &field->packing;
}

static cml_precision precision_for(const cml_packing *listed) {
    for (int i = 0; i < listed->count; i++) {
        if (!listed->volumes[i]->content.is_nubis) {
            return CML_HALF_FLOATS;
        }
    }
    return CML_BYTES;
}

static void write_with_distance(cml_field *field, cml_gl *gl, const cml_slot *slot,
                                const cml_texture scratch[CML_DISTANCE_SCRATCH],
                                cml_slot_writer *write, void *source) {
    write(source, field, gl, slot);
    for (int step = 0; step < CML_DISTANCE_STEPS; step++) {
        cml_distance_step(gl, &field->atlas, slot, scratch, step);
    }
}

// Only a density grid with no detail is made and drawn without noise.
static bool needs_noise(const cumulus_volume *volume, const cml_content *content) {
    return content->is_nubis || volume->desc.detail > 0.0F;
}

cumulus_result cml_field_fill(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                              const cml_content *content, cml_slot_writer *write, void *source) {
    cml_slot slot = cml_slot_for(content->cells);
    cml_texture scratch[CML_DISTANCE_SCRATCH];
    CML_TRY(cml_distance_scratch_create(gl, &slot, scratch));
    const cml_packing *others = list_slots(field, volume);
    const cml_precision precision = content->is_nubis ? precision_for(others) : CML_HALF_FLOATS;
    const cumulus_result result =
        cml_atlas_reserve(&field->atlas, gl, precision, &slot, others->slots, others->count);
    if (result == CUMULUS_OK) {
        if (needs_noise(volume, content)) {
            cml_noise_generate(&field->noise, gl);
        }
        write_with_distance(field, gl, &slot, scratch, write, source);
        field->has_freed_slots = field->has_freed_slots || cml_volume_has_content(volume);
        volume->content = *content;
        volume->slot = slot;
        field->storage_revision++;
        volume->filled = volume->replaced = ++field->clock;
    }
    cml_textures_destroy(gl, scratch, CML_DISTANCE_SCRATCH);
    return result;
}

void cml_field_refill(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                      const cml_texture scratch[CML_DISTANCE_SCRATCH], cml_slot_writer *write,
                      void *source) {
    write_with_distance(field, gl, &volume->slot, scratch, write, source);
    volume->filled = ++field->clock;
    field->drift_revision++;
}

cumulus_result cml_field_add_cascades(cml_field *field, cml_gl *gl, cumulus_volume *const *cascades,
                                      int count) {
    cml_noise_generate(&field->noise, gl);
    cml_packing *others = list_slots(field, NULL);
    for (int i = 0; i < count; i++) {
        cml_field_add(field, cascades[i]);
        cascades[i]->ring.family = cascades[0]->id + 1;
    }
    field->cascade_count += count;
    const cumulus_result result = cml_packing_add(others, &field->atlas, gl, cascades, count);
    for (int i = 0; result != CUMULUS_OK && i < count; i++) {
        cml_field_remove(field, cascades[i]);
    }
    return result;
}

void cml_field_refill_cascade(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                              const cml_atlas *source) {
    cml_atlas_copy(gl, source, (const int[]){0, 0, 0}, &field->atlas, &volume->slot);
    volume->filled = ++field->clock;
    field->drift_revision++;
}

void cml_field_trim(cml_field *field, cml_gl *gl) {
    if (!field->has_freed_slots) {
        return;
    }
    // If there is no memory for a smaller atlas the larger one still works, so errors are muted.
    cml_hooks *host_hooks = gl->hooks;
    cml_hooks silent = {0};
    gl->hooks = &silent;
    if (field->has_freed_cascades) {
        (void)cml_packing_tighten(list_slots(field, NULL), &field->atlas, gl);
    }
    const cml_packing *listed = list_slots(field, NULL);
    (void)cml_atlas_trim(&field->atlas, gl, precision_for(listed), listed->slots, listed->count);
    gl->hooks = host_hooks;
    field->has_freed_slots = field->has_freed_cascades = false;
}

void cml_field_provide_noise(cml_field *field, cml_gl *gl) {
    for (int i = 0; i < field->volume_count && !field->noise.is_generated; i++) {
        const cumulus_volume *volume = field->volumes[i];
        if (cml_volume_has_content(volume) && needs_noise(volume, &volume->content)) {
            cml_noise_generate(&field->noise, gl);
        }
    }
}

cml_field_resources cml_field_resources_of(const cml_field *field) {
    return (cml_field_resources){
        .profile_atlas = {&field->atlas.textures[CML_ATLAS_PROFILE], CML_LINEAR},
        .traits_atlas = {&field->atlas.textures[CML_ATLAS_TRAITS], CML_LINEAR},
        .detail_noise = {&field->noise.textures[CML_NOISE_DETAIL], CML_TILING},
    };
}
