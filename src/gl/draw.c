#include "gl/draw.h"

#include "gl/kernel.h"
#include "gl/raster.h"
#include "gl/state.h"

// For whole pixels, and for one side of each pixel's samples.
static const cml_kernel *const SHADERS[2][CML_PAINT_COUNT + 1] = {
    {&cml_kernel_render_blend_plain, &cml_kernel_render_blend_tone_mapped,
     &cml_kernel_render_blend_dual_source},
    {&cml_kernel_render_blend_plain_sides, &cml_kernel_render_blend_tone_mapped_sides,
     &cml_kernel_render_blend_dual_source_sides},
};

cumulus_result cml_draw_prepare(cml_gl *gl, const cml_target *target) {
    return target->image.name ? CUMULUS_OK
                              : cml_kernels_prepare(gl, SHADERS[target->depth_samples > 0]);
}

void cml_draw_blended(cml_gl *gl, cml_paint paint, const cml_target *target, const int rectangle[4],
                      cml_blend blend, const cml_render_blend_arguments *arguments) {
    const bool has_one_draw_buffer =
        blend == CML_BLEND_OVER_COLOURED || cml_target_has_one_draw_buffer(gl, target);
    cml_kernel_bind(gl, SHADERS[target->depth_samples > 0][paint], arguments);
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
