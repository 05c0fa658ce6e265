#include "billboard/sets.h"

#include "billboard/locations.h"
#include "core/bindings.h"

#include <cglm/vec4.h>

void cml_billboard_sets_stop(cml_billboard_sets *sets, cml_gl *gl) {
    cml_buffer_destroy(gl, &sets->buffer);
    for (int i = 0; i < CML_BILLBOARD_KERNELS; i++) {
        cml_program_destroy(gl, &sets->kernels[i]);
    }
}

// The views of the field show only volumes.
static bool is_drawn(const cml_billboard_sets *sets, int seat, const struct frame_record *frame) {
    const cumulus_billboards *set = sets->seats[seat];
    return set && set->desc.visible && set->count > 0 && sets->sheet.bands[seat].level_count > 0 &&
           frame->view < VIEW_DISTANCE;
}

bool cml_billboard_sets_are_drawn(const cml_billboard_sets *sets,
                                  const struct frame_record *frame) {
    bool is_any_drawn = false;
    for (int seat = 0; seat < CUMULUS_MAX_BILLBOARD_SETS; seat++) {
        is_any_drawn = is_any_drawn || is_drawn(sets, seat, frame);
    }
    return is_any_drawn;
}

cumulus_result cml_billboard_sets_prepare(cml_billboard_sets *sets, cml_gl *gl) {
    cml_program *kernels = sets->kernels;
    CML_TRY(
        cml_kernel_provide(gl, &cml_shader_billboard_light_comp, &kernels[CML_BILLBOARD_LIGHT]));
    CML_TRY(cml_kernel_provide(gl, &cml_shader_billboard_draw_comp, &kernels[CML_BILLBOARD_DRAW]));
    const size_t size = cml_quad_table_greatest_size(&sets->table);
    if (sets->buffer.size != size) {
        cml_buffer made;
        CML_TRY(cml_buffer_create(gl, GL_SHADER_STORAGE_BUFFER, size, "billboard quads", &made));
        cml_buffer_destroy(gl, &sets->buffer);
        sets->buffer = made;
    }
    return CUMULUS_OK;
}

bool cml_billboard_sets_describe(cml_billboard_sets *sets, const cml_outlook *outlook,
                                 const cml_overcast *overcast) {
    const cumulus_billboards *drawn[CUMULUS_MAX_BILLBOARD_SETS];
    for (int seat = 0; seat < CUMULUS_MAX_BILLBOARD_SETS; seat++) {
        drawn[seat] = is_drawn(sets, seat, outlook->frame) ? sets->seats[seat] : NULL;
    }
    cml_quad_table_fill(&sets->table, drawn, &sets->sheet, outlook);
    if (sets->table.count == 0) {
        return false;
    }
    glm_vec4_copy(
        (vec4){overcast->cover, overcast->base_m, overcast->top_m, overcast->diffuse_transmittance},
        sets->table.header->overcast);
    return true;
}

void cml_billboard_sets_light(cml_billboard_sets *sets, cml_gl *gl) {
    cml_buffer_fill(gl, &sets->buffer, STORAGE_SLOT_QUADS, sets->table.header, sets->table.size);
    cml_kernel_run(gl, &sets->kernels[CML_BILLBOARD_LIGHT], sets->table.count, 1, 1);
    gl->call.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    cml_texture_bind(gl, UNIT_SHEET, &sets->sheet.texture, CML_SAMPLER_LINEAR);
}

void cml_billboard_sets_draw(const cml_billboard_sets *sets, cml_gl *gl, const int size[2],
                             const cml_texture *layer, const cml_texture *history_state) {
    const cml_program *kernel = &sets->kernels[CML_BILLBOARD_DRAW];
    cml_texture_bind_image(gl, IMAGE_OUTPUT, layer);
    // Where it is not written, it is still not left to whatever the host had there.
    cml_texture_bind_image(gl, IMAGE_SECOND_OUTPUT,
                           history_state ? history_state : &sets->sheet.texture);
    cml_program_set_int(gl, kernel, LOCATION_KEEPS_HISTORY, history_state != NULL);
    cml_kernel_run(gl, kernel, size[0], size[1], 1);
    cml_kernels_finish(gl);
}
