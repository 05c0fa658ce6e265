#include "sky/composite.h"

#include "gl/draw.h"

cumulus_result cml_compositor_fit(cml_compositor *compositor, cml_gl *gl, const cml_target *target,
                                  const int size[2]) {
    for (int i = 0; !target->image.name && i < CML_COMPOSITOR_TEXTURES; i++) {
        const char *name =
            i == CML_COMPOSITOR_RADIANCE ? "compositor radiance" : "compositor transmittance";
        CML_TRY(cml_texture_grow(gl, name, FORMAT_RGBA16F, size, &compositor->textures[i]));
    }
    return cml_kernel_prepare(gl, &cml_kernel_sky_composite);
}

static void blend_by_draws(const cml_compositor *compositor, cml_gl *gl,
                           const cml_frame_resources *frame, const cml_target *target,
                           bool is_coloured) {
    const int *viewport = target->viewport;
    const cml_render_blend_arguments sources = {
        .frame = *frame,
        .source = {&compositor->textures[CML_COMPOSITOR_RADIANCE], CML_NEAREST},
        .second_source = {&compositor->textures[CML_COMPOSITOR_TRANSMITTANCE], CML_NEAREST},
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

void cml_compositor_draw(const cml_compositor *compositor, cml_gl *gl,
                         const cml_shared_sets *shared, const cml_texture *clouds,
                         const cml_target *target, bool is_coloured) {
    const bool is_drawn = !target->image.name;
    const cml_texture *radiance = &compositor->textures[CML_COMPOSITOR_RADIANCE];
    const cml_texture *transmittance = &compositor->textures[CML_COMPOSITOR_TRANSMITTANCE];
    CML_DISPATCH(gl, sky_composite,
                 .groups = {(target->viewport[2] + SKY_TILE_WIDTH - 1) / SKY_TILE_WIDTH,
                            (target->viewport[3] + SKY_TILE_HEIGHT - 1) / SKY_TILE_HEIGHT, 1},
                 .frame = shared->frame, .sky = shared->sky, .clouds = {clouds, CML_NEAREST},
                 .target_image = {&target->image, CML_WRITE},
                 .radiance_image = {is_drawn ? radiance : &cml_no_texture, CML_WRITE},
                 .transmittance_image = {is_drawn ? transmittance : &cml_no_texture, CML_WRITE},
                 .parameters = {.has_clouds = clouds->name != 0, .is_coloured = is_coloured});
    if (is_drawn) {
        blend_by_draws(compositor, gl, &shared->frame, target, is_coloured);
    }
}
