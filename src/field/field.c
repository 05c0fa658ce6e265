#include "field/field.h"

#include "core/bindings.h"

cumulus_result cml_field_start(cml_field *field, cml_gl *gl) {
    CML_TRY(cml_noise_create(gl, field->noise));
    CML_TRY(cml_distance_start(&field->distance_kernels, gl));
    CML_TRY(cml_kernel_create(gl, &cml_shader_field_shape_profile_comp, &field->shape_profile));
    return cml_kernel_create(gl, &cml_shader_field_shape_traits_comp, &field->shape_traits);
}

void cml_field_stop(cml_field *field, cml_gl *gl) {
    cml_program_destroy(gl, &field->shape_traits);
    cml_program_destroy(gl, &field->shape_profile);
    cml_distance_stop(&field->distance_kernels, gl);
    cml_textures_destroy(gl, field->noise, CML_NOISE_TEXTURES);
    cml_textures_destroy(gl, field->atlas.textures, CML_ATLAS_TEXTURES);
}

void cml_field_add(cml_field *field, cumulus_volume *volume) {
    volume->seat = 0;
    while (field->is_seat_taken[volume->seat]) {
        volume->seat++;
    }
    field->is_seat_taken[volume->seat] = true;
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
    field->is_seat_taken[volume->seat] = false;
    field->cascade_count -= volume->ring.family != 0;
    field->has_freed_slots = true;
}

// Fills slot_list, and returns its length.
static int list_slots(cml_field *field, const cumulus_volume *left_out) {
    int count = 0;
    for (int i = 0; i < field->volume_count; i++) {
        const cumulus_volume *volume = field->volumes[i];
        if (volume != left_out && cml_volume_has_content(volume)) {
            field->slot_list[count++] = volume->slot;
        }
    }
    return count;
}

static void write_with_distance(cml_field *field, cml_gl *gl, const cml_slot *slot,
                                const cml_texture scratch[CML_DISTANCE_SCRATCH],
                                cml_slot_writer *write, void *source) {
    write(source, field, gl, slot);
    cml_kernels_finish(gl);
    for (int step = 0; step < CML_DISTANCE_STEPS; step++) {
        cml_distance_step(&field->distance_kernels, gl, &field->atlas, slot, scratch, step);
    }
}

cumulus_result cml_field_fill(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                              const cml_content *content, cml_slot_writer *write, void *source) {
    cml_slot slot = cml_slot_for(content->cells);
    cml_texture scratch[CML_DISTANCE_SCRATCH];
    CML_TRY(cml_distance_scratch_create(gl, &slot, scratch));
    const cumulus_result result =
        cml_atlas_reserve(&field->atlas, gl, &slot, field->slot_list, list_slots(field, volume));
    if (result == CUMULUS_OK) {
        write_with_distance(field, gl, &slot, scratch, write, source);
        field->has_freed_slots = field->has_freed_slots || cml_volume_has_content(volume);
        volume->content = *content;
        volume->slot = slot;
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

cumulus_result cml_field_add_cascade(cml_field *field, cml_gl *gl, cumulus_volume *volume) {
    volume->slot = cml_slot_for(volume->content.cells);
    CML_TRY(cml_atlas_reserve(&field->atlas, gl, &volume->slot, field->slot_list,
                              list_slots(field, NULL)));
    cml_field_add(field, volume);
    field->cascade_count++;
    return CUMULUS_OK;
}

void cml_field_refill_cascade(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                              const cml_atlas *source) {
    cml_atlas_copy(gl, source, (const int[]){0, 0, 0}, &field->atlas, &volume->slot);
    volume->filled = ++field->clock;
    field->drift_revision++;
}

void cml_field_trim(cml_field *field, cml_gl *gl) {
    if (field->has_freed_slots) {
        cml_atlas_trim(&field->atlas, gl, field->slot_list, list_slots(field, NULL));
        field->has_freed_slots = false;
    }
}

void cml_field_bind(const cml_field *field, cml_gl *gl) {
    const cml_texture *atlas = field->atlas.textures;
    const cml_texture *noise = &field->noise[CML_NOISE_DETAIL];
    cml_texture_bind_either(gl, UNIT_PROFILE, &atlas[CML_ATLAS_PROFILE], noise);
    cml_texture_bind_either(gl, UNIT_TRAITS, &atlas[CML_ATLAS_TRAITS], noise);
    cml_texture_bind(gl, UNIT_NOISE, noise, CML_SAMPLER_TILING);
}
