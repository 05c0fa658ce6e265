// The host's framebuffer and depth texture, checked before anything is drawn.
#ifndef CML_GL_TARGET_H
#define CML_GL_TARGET_H

#include "gl/device.h"

// A level of the host's colour texture that kernels can load and store. All zero if there is none.
typedef struct cml_target_image {
    GLuint texture;
    GLint level;
    GLenum format;
    int size[2]; // of the framebuffer, which is that of its smallest attachment
} cml_target_image;

typedef struct cml_target {
    GLuint framebuffer;
    int viewport[4];
    bool is_tone_mapped; // cumulus_frame.tone_map
    bool encodes_srgb;   // whether GL_FRAMEBUFFER_SRGB is on for our draws
    int depth_samples;   // 0 unless the depth texture is multisampled
    cml_target_image image;
} cml_target;

typedef struct cml_attached {
    GLenum type; // GL_NONE, GL_TEXTURE or GL_RENDERBUFFER
    GLuint name;
    GLint level;
} cml_attached;

// These two ask the bound draw framebuffer. The first draw buffer's attachment may be GL_NONE.
GLenum cml_target_first_attachment(const cml_gl *gl);
cml_attached cml_target_attached(const cml_gl *gl, GLenum attachment);

// Fills in `encodes_srgb`.
cumulus_result cml_target_check(cml_gl *gl, cml_target *target);

bool cml_target_has_one_draw_buffer(cml_gl *gl, const cml_target *target);

// Binds the texture to `unit`, with our own sampler, if it can be read all over the viewport. Fills
// in `depth_samples`.
cumulus_result cml_target_bind_depth(cml_gl *gl, cml_target *target, GLuint unit, GLuint texture);

#endif
