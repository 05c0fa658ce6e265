// The host's framebuffer and depth texture, checked before anything is drawn.
#ifndef CML_GL_TARGET_H
#define CML_GL_TARGET_H

#include "gl/device.h"

typedef struct cml_target {
    uint32_t framebuffer;
    int viewport[4];
    bool is_tone_mapped; // cumulus_frame.tone_map
    bool encodes_srgb;   // whether GL_FRAMEBUFFER_SRGB is on for our draws
    bool is_hdr;         // its colour is a float format, which can be brighter than white
    int depth_samples;   // 0 unless the depth texture is multisampled
    // Each is all zero if there is none.
    cml_texture depth;
    // The colour attachment, if kernels can load and store it. Its size is the framebuffer's, which
    // is that of the smallest attachment.
    cml_texture image;
} cml_target;

typedef struct cml_attached {
    GLenum type; // GL_NONE, GL_TEXTURE or GL_RENDERBUFFER
    GLuint name;
    GLint level;
} cml_attached;

// These two ask the bound draw framebuffer. The first draw buffer's attachment may be GL_NONE.
GLenum cml_target_first_attachment(const cml_gl *gl);
cml_attached cml_target_attached(const cml_gl *gl, GLenum attachment);

// Fills in `encodes_srgb` and `is_hdr`.
cumulus_result cml_target_check(cml_gl *gl, cml_target *target);

bool cml_target_has_one_draw_buffer(cml_gl *gl, const cml_target *target);

// Fills in `depth` and `depth_samples`, if the texture can be read all over the viewport.
cumulus_result cml_target_check_depth(cml_gl *gl, cml_target *target, uint32_t texture);

// Wraps another of the host's depth maps, of one sample a texel. `field` names it in an error.
cumulus_result cml_target_check_map(cml_gl *gl, const char *field, uint32_t texture,
                                    cml_texture *map);

#endif
