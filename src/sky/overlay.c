#include "sky/overlay.h"

#include "gl/draw.h"

void cml_overlay_stop(cml_overlay *overlay, cml_gl *gl, bool has_gl) {
    cml_textures_release(gl, overlay->textures, CML_OVERLAY_TEXTURES, has_gl);
}

cumulus_result cml_overlay_fit(cml_overlay *overlay, cml_gl *gl, const cml_target *target,
                               const int size[2]) {
    for (int i = 0; !target->image.name && i < CML_OVERLAY_TEXTURES; i++) {
        const char *name = i == CML_OVERLAY_RADIANCE ? "overlay radiance" : "overlay transmittance";
        CML_TRY(cml_texture_grow(gl, name, FORMAT_RGBA16F, size, &overlay->textures[i]));
    }
    return cml_kernel_prepare(gl, &cml_kernel_sky_overlay);
}

static void blend_by_draws(const cml_overlay *overlay, cml_gl *gl, const cml_frame_resources *frame,
                           const cml_target *target, bool is_coloured) {
    const int *viewport = target->viewport;
    const cml_render_blend_arguments sources = {
        .frame = *frame,
        .source = {&overlay->textures[CML_OVERLAY_RADIANCE], CML_NEAREST},
        .second_source = {&overlay->textures[CML_OVERLAY_TRANSMITTANCE], CML_NEAREST},
    };
    if (!is_coloured) {
        cml_draw_blended(gl, CML_PAINT_AS_IT_IS, target, viewport, CML_BLEND_OVER, &sources);
    } else if (cml_target_has_one_draw_buffer(gl, target)) {
        cml_draw_blended(gl, CML_PAINT_TWO_SOURCES, target, viewport, CML_BLEND_OVER_COLOURED,
                         &sources);
    } else {
        const cml_render_blend_arguments factor = {.frame = *frame,
                                                   .source = sources.second_source};
        cml_draw_blended(gl, CML_PAINT_AS_IT_IS, target, viewport, CML_BLEND_MULTIPLY, &factor);
        cml_draw_blended(gl, CML_PAINT_AS_IT_IS, target, viewport, CML_BLEND_ADD, &sources);
    }
}

void cml_overlay_draw(const cml_overlay *overlay, cml_gl *gl, const cml_shared_sets *shared,
                      const cml_texture *clouds, const cml_target *target, bool is_coloured) {
    const bool is_drawn = !target->image.name;
    const cml_texture *radiance = &overlay->textures[CML_OVERLAY_RADIANCE];
    const cml_texture *transmittance = &overlay->textures[CML_OVERLAY_TRANSMITTANCE];
    CML_DISPATCH(gl, sky_overlay, .size = {target->viewport[2], target->viewport[3], 1},
                 .frame = shared->frame, .sky = shared->sky, .clouds = {clouds, CML_NEAREST},
                 .target_image = {&target->image, CML_WRITE},
                 .radiance_image = {is_drawn ? radiance : &cml_no_texture, CML_WRITE},
                 .transmittance_image = {is_drawn ? transmittance : &cml_no_texture, CML_WRITE},
                 .parameters = {.has_clouds = clouds->name != 0, .is_coloured = is_coloured});
    if (is_drawn) {
        blend_by_draws(overlay, gl, &shared->frame, target, is_coloured);
    }
}
