#include "field/room.h"

#include "core/scalar.h"
#include "gl/kernel.h"

static cml_content without_room(const cml_content *content) {
    int high[3];
    for (int axis = 0; axis < 3; axis++) {
        high[axis] = (int)content->cells[axis] - content->room_after[axis];
    }
    return cml_content_cropped(content, content->room_before, high);
}

static cml_content with_room(const cml_content *content, int cells) {
    const int aligned = (cells + SLOT_ALIGNMENT - 1) / SLOT_ALIGNMENT * SLOT_ALIGNMENT;
    cml_content tight = without_room(content);
    tight.has_room = cells > 0;
    int low[3];
    int high[3];
    for (int axis = 0; axis < 3; axis++) {
        tight.room_before[axis] = cml_min(aligned, tight.cropped_before[axis]);
        tight.room_after[axis] = cml_min(aligned, tight.cropped_after[axis]);
        low[axis] = -tight.room_before[axis];
        high[axis] = (int)tight.cells[axis] + tight.room_after[axis];
    }
    return cml_content_cropped(&tight, low, high);
}

bool cml_room_suits(const cumulus_volume *volume, int cells) {
    const cml_content *content = &volume->content;
    const cml_content wanted = with_room(content, cells);
    bool suits = content->part_count == 0 || content->has_room == wanted.has_room;
    for (int axis = 0; axis < 3; axis++) {
        const int spare = (int)content->cells[axis] - (int)wanted.cells[axis];
        suits = suits && (cells > 0 ? spare >= 0 : spare == 0);
    }
    return suits;
}

cumulus_result cml_room_set(cml_field *field, cml_gl *gl, cumulus_volume *volume, int cells) {
    const cml_content content = with_room(&volume->content, cells);
    const cml_slot slot = cml_slot_for(content.cells);
    cml_piece cloud = {.id = volume->id, .box = cml_slot_for(without_room(&content).cells)};
    for (int axis = 0; axis < 3; axis++) {
        cloud.box.origin[axis] = volume->content.room_before[axis];
        cloud.origin[axis] = content.room_before[axis];
    }
    cml_atlas staging;
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_blank));
    CML_TRY(
        cml_atlas_create(gl, slot.size, content.is_nubis ? CML_BYTES : CML_HALF_FLOATS, &staging));
    const cml_texture *profile = &staging.textures[CML_ATLAS_PROFILE];
    CML_DISPATCH(gl, field_blank, .size = {CML_XYZ(slot.size)},
                 .profile_image = {profile, CML_WRITE},
                 .traits_image = {&staging.textures[CML_ATLAS_TRAITS], CML_WRITE},
                 .parameters = {.size = {CML_XYZ(slot.size)}, .profile_format = profile->format});
    cml_store_read(&field->store, gl, &cloud, profile, &staging.textures[CML_ATLAS_TRAITS]);
    const cumulus_result result =
        cml_field_fill(field, gl, volume, &content, &staging, slot.origin);
    cml_atlas_destroy(&staging, gl);
    cml_volume_derive(volume, volume->world_from_local, volume->wind);
    return result;
}
