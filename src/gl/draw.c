#include "gl/draw.h"

#include "gl/raster.h"
#include "gl/state.h"

_Static_assert(CML_DRAW_PROGRAMS == 2 * CML_PAINT_COUNT, "for whole pixels, and for their sides");

static int first_program_for(const cml_target *target) {
    return target->depth_samples > 0 ? CML_PAINT_COUNT : 0;
}

cumulus_result cml_draw_prepare(cml_gl *gl, const cml_target *target) {
    const cml_shader *const shaders[CML_DRAW_PROGRAMS] = {
        &cml_shader_render_composite_frag,
        &cml_shader_render_composite_tone_mapped_frag,
        &cml_shader_render_composite_coloured_frag,
        &cml_shader_render_composite_sides_frag,
        &cml_shader_render_composite_tone_mapped_sides_frag,
        &cml_shader_render_composite_coloured_sides_frag,
    };
    const int first = first_program_for(target);
    for (int i = first; !target->image.texture && i < first + CML_PAINT_COUNT; i++) {
        if (!gl->draw_programs[i].name) {
            CML_TRY(cml_program_create(gl, &cml_shader_render_composite_vert, shaders[i],
                                       &gl->draw_programs[i]));
        }
    }
    return CUMULUS_OK;
}

void cml_draw_stop(cml_gl *gl) {
    for (int i = 0; i < CML_DRAW_PROGRAMS; i++) {
        cml_program_destroy(gl, &gl->draw_programs[i]);
    }
}

void cml_draw_blended(cml_gl *gl, cml_paint paint, const cml_target *target, const int rectangle[4],
                      cml_blend blend) {
    const bool has_one_draw_buffer =
        blend == CML_BLEND_OVER_COLOURED || cml_target_has_one_draw_buffer(gl, target);
    cml_gl_use_program(gl, gl->draw_programs[first_program_for(target) + (int)paint].name);
    // Mesa 22 flips gl_FragCoord for a window. If the host has only cleared since our last
    // draw, it keeps that draw's orientation, unless the framebuffer changes under our program.
    cml_gl_bind_draw_framebuffer(gl, gl->empty_framebuffer);
    cml_gl_bind_draw_framebuffer(gl, target->framebuffer);
    cml_saved_raster hosts_raster;
    cml_saved_blending hosts_blending;
    cml_raster_set(gl, &hosts_raster, target, rectangle);
    cml_blending_set(gl, &hosts_blending, blend, has_one_draw_buffer);

    gl->call.DrawArrays(GL_TRIANGLES, 0, 3);

    cml_blending_restore(gl, &hosts_blending);
    cml_raster_restore(gl, &hosts_raster);
}
