#include "billboard/sets.h"

#include <cglm/vec4.h>

void cml_billboard_sets_stop(cml_billboard_sets *sets, cml_gl *gl) {
    cml_buffer_destroy(gl, &sets->buffer);
}

// The debug views from VIEW_DISTANCE on show the volumes' data, and no billboards.
static bool is_drawn(const cml_billboard_sets *sets, int id, const cml_frame_block *frame) {
    const cumulus_billboards *set = sets->by_id[id];
    return set && set->desc.visible && set->count > 0 && sets->sheet.regions[id].level_count > 0 &&
           frame->settings.debug_view < VIEW_DISTANCE;
}

bool cml_billboard_sets_are_drawn(const cml_billboard_sets *sets, const cml_frame_block *frame) {
    bool is_any_drawn = false;
    for (int id = 0; id < CUMULUS_MAX_BILLBOARD_SETS; id++) {
        is_any_drawn = is_any_drawn || is_drawn(sets, id, frame);
    }
    return is_any_drawn;
}

cumulus_result cml_billboard_sets_prepare(cml_billboard_sets *sets, cml_gl *gl) {
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_billboard_light));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_billboard_draw));
    const size_t size = cml_quad_table_greatest_size(&sets->table);
    if (sets->buffer.size != size) {
        cml_buffer made;
        CML_TRY(cml_buffer_create(gl, CML_STORAGE_BUFFER, size, "billboard quads", &made));
        cml_buffer_destroy(gl, &sets->buffer);
        sets->buffer = made;
    }
    return CUMULUS_OK;
}

bool cml_billboard_sets_describe(cml_billboard_sets *sets, const cml_billboard_frame *frame,
                                 const cml_overcast *overcast) {
    const cumulus_billboards *drawn[CUMULUS_MAX_BILLBOARD_SETS];
    for (int id = 0; id < CUMULUS_MAX_BILLBOARD_SETS; id++) {
        drawn[id] = is_drawn(sets, id, frame->block) ? sets->by_id[id] : NULL;
    }
    cml_quad_table_fill(&sets->table, drawn, &sets->sheet, frame);
    if (sets->table.count == 0) {
        return false;
    }
    glm_vec4_copy(
        (vec4){overcast->cover, overcast->base_m, overcast->top_m, overcast->diffuse_transmittance},
        sets->table.header->overcast);
    return true;
}

void cml_billboard_sets_light(cml_billboard_sets *sets, cml_gl *gl, const cml_shared_sets *shared) {
    cml_buffer_fill(gl, &sets->buffer, sets->table.header, sets->table.size);
    CML_DISPATCH(gl, billboard_light, .size = {sets->table.count, 1, 1}, .frame = shared->frame,
                 .sky = shared->sky, .quad_block = {&sets->buffer, CML_WRITE});
}

cml_billboards_resources cml_billboards_resources_of(const cml_billboard_sets *sets) {
    return (cml_billboards_resources){
        .quad_block = {&sets->buffer, CML_READ},
        .strip_block = {&sets->buffer, CML_READ},
        .sheet = {&sets->sheet.texture, CML_LINEAR},
        .sheet_image = {&sets->sheet.texture, CML_READ},
    };
}

void cml_billboard_sets_draw(const cml_billboard_sets *sets, cml_gl *gl,
                             const cml_shared_sets *shared, const int size[2],
                             const cml_billboard_images *images) {
    CML_DISPATCH(gl, billboard_draw, .size = {CML_XY(size), 1}, .frame = shared->frame,
                 .sky = shared->sky, .billboards = cml_billboards_resources_of(sets),
                 .layer_image = {images->layer, CML_WRITE},
                 .state_image = {images->history_state, CML_WRITE},
                 .deep_image = {images->deep_image, CML_WRITE},
                 .parameters = {.keeps_history = images->history_state->name != 0});
}
