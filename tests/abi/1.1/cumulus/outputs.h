/* What passes leave for the host's own shaders, and the GLSL that reads it. */
#ifndef CUMULUS_OUTPUTS_H
#define CUMULUS_OUTPUTS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As the pass's latest frame left them. Textures are GL names, and 0 if the pass has no such thing
 * or no frame yet. They are ours: read them, and change nothing. Each is GL_RGBA16F unless it says
 * otherwise, filters linearly and clamps to its edge, and needs no memory barrier. A name lasts
 * until a frame of another size, desc or ray spacing, or one that does not write it. What is said
 * here of their texels holds in later releases. */
typedef struct cumulus_pass_outputs {
    uint32_t struct_size;

    /* View: a GL_TEXTURE_2D as large as the viewport. RGB is what the clouds added to each pixel,
     * and alpha is their transmittance. With the frame's tone_map, this and the haze are finished
     * as the framebuffer is, so give cumulus_veiled a finished colour. */
    uint32_t colour_texture;
    /* View and shadow: a GL_TEXTURE_2D_ARRAY of two layers, for the nearer and the farther part of
     * the cloud on each ray. Red and green are the kilometres at which that starts and ends. Blue
     * is the opacity that it adds, and alpha its brightness. Its size is not the viewport's:
     * address it from 0 to 1. */
    uint32_t depth_texture;
    /* View: a GL_TEXTURE_3D of the air, laid out as cumulus_veil_at reads it. */
    uint32_t haze_texture;

    /* Shadow: a GL_TEXTURE_2D with the transmittance of all the cloud in every channel. Under the
     * clouds it is the whole answer, and can serve as a light's cookie out to shadow_range, which
     * is from 1/18 to 17/18 in x and y. Only cumulus_shadow_at reads the border beyond that. */
    uint32_t shadow_texture;

    /* Environment: a GL_TEXTURE_CUBE_MAP in the host's axes, with mip levels. RGB is exposed
     * radiance, less the discs of the sun and the moon; alpha is the clouds' transmittance. With no
     * atmosphere, cumulus_ambient is behind the clouds. */
    uint32_t environment_texture;
    /* Environment: which of the pass's frames `ambient` is of, counting from 1. It arrives a frame
     * or two late, and is 0 until then: at first, and again after a camera cut or a jump of the
     * sun. While it is 0, `ambient` is an estimate of the sky and the weather as they were at that
     * cut. */
    uint32_t ambient_frame;
    /* Environment: the cube's radiance, not exposed, as nine RGB spherical harmonics in the host's
     * axes. They go with 1, y, z, x, xy, yz, 3zz - 1, xz and xx - yy, and are orthonormal. */
    float ambient[27];

    /* Shadow: from the host's world to the textures' x and y, 0 to 1, and to kilometres along the
     * light's way. It is affine. Its texels stay in place as the camera moves. */
    double shadow_from_world[16];

    /* View, with the frame's write_motion: GL_TEXTURE_2Ds as large as the viewport, each 0 if the
     * frame gave its own. A pixel that cloud hides over half of has the cloud's motion and depth.
     * Any other has those of your geometry, taken to stand still, or of the sky. */
    /* GL_RG16F: the pixels, right and up, from here to where it was in the pass's previous frame,
     * times the frame's motion_scale. */
    uint32_t motion_texture;
    /* GL_R32F: the depth, in the frame's convention. */
    uint32_t device_depth_texture;
    /* GL_R8: from 0 to 0.9, how little of its history a pixel should keep. */
    uint32_t reactive_texture;
    /* Never read. */
    uint32_t padding;
} cumulus_pass_outputs;

CUMULUS_API void cumulus_pass_outputs_init(cumulus_pass_outputs *outputs, size_t size);

/* Ask after each cumulus_render, since the textures' names can change. */
CUMULUS_API cumulus_result cumulus_pass_get_outputs(const cumulus_pass *pass,
                                                    cumulus_pass_outputs *outputs);

/* The text of cumulus.glsl, which is installed beside this header, to go after a shader's #version
 * line. It is static. Any thread. */
CUMULUS_API const char *cumulus_glsl(void);

#ifdef __cplusplus
}
#endif

#endif
