#include "gl/target.h"

#include "gl/state.h"

static const char *status_name(GLenum status) {
    switch (status) {
    case GL_FRAMEBUFFER_UNDEFINED:
        return "GL_FRAMEBUFFER_UNDEFINED: the context has no window";
    case GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT:
        return "GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT";
    case GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT:
        return "GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT";
    case GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE:
        return "GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE";
    case GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS:
        return "GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS";
    case GL_FRAMEBUFFER_UNSUPPORTED:
        return "GL_FRAMEBUFFER_UNSUPPORTED";
    default:
        return "see glCheckFramebufferStatus";
    }
}

GLenum cml_target_first_attachment(const cml_gl *gl) {
    GLint buffer = GL_NONE;
    gl->call.GetIntegerv(GL_DRAW_BUFFER0, &buffer);
    switch (buffer) {
    case GL_BACK:
        return GL_BACK_LEFT;
    case GL_FRONT:
    case GL_LEFT:
    case GL_FRONT_AND_BACK:
        return GL_FRONT_LEFT;
    case GL_RIGHT:
        return GL_FRONT_RIGHT;
    default:
        return (GLenum)buffer;
    }
}

static GLint attachment_value(const cml_gl *gl, GLenum attachment, GLenum name) {
    GLint value = GL_NONE;
    gl->call.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

cml_attached cml_target_attached(const cml_gl *gl, GLenum attachment) {
    cml_attached attached = {
        .type = (GLenum)attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)};
    if (attached.type == GL_TEXTURE || attached.type == GL_RENDERBUFFER) {
        attached.name =
            (GLuint)attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    }
    if (attached.type == GL_TEXTURE) {
        attached.level = attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
    }
    return attached;
}

cumulus_result cml_target_check(cml_gl *gl, cml_target *target) {
    const GLuint name = target->framebuffer;
    if (name && !gl->call.IsFramebuffer(name)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.framebuffer %u is not a framebuffer of this GL context",
                        name);
    }
    cml_gl_bind_draw_framebuffer(gl, name);
    const GLenum status = gl->call.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.framebuffer %u is incomplete (%s)", name,
                        status_name(status));
    }
    const GLenum attachment = cml_target_first_attachment(gl);
    const bool is_attached =
        attachment != GL_NONE &&
        attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
    if (!is_attached) {
        // A single-buffered window may draw to GL_BACK and still report no such attachment.
        target->encodes_srgb = false;
        if (name == 0 && attachment != GL_NONE) {
            return CUMULUS_OK;
        }
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.framebuffer %u has no colour attachment as its first draw "
                        "buffer",
                        name);
    }
    const GLint type = attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    if (type == GL_INT || type == GL_UNSIGNED_INT) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.framebuffer %u has an integer format, which cannot blend",
                        name);
    }
    target->encodes_srgb =
        attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    return CUMULUS_OK;
}

bool cml_target_has_one_draw_buffer(cml_gl *gl, const cml_target *target) {
    cml_gl_bind_draw_framebuffer(gl, target->framebuffer);
    GLint buffer = GL_NONE;
    for (GLint i = 1; i < gl->max_draw_buffers; i++) {
        gl->call.GetIntegerv(GL_DRAW_BUFFER0 + (GLenum)i, &buffer);
        if (buffer != GL_NONE) {
            return false;
        }
    }
    // One name can stand for several of a window's buffers.
    GLint is_stereo = GL_FALSE;
    gl->call.GetIntegerv(GL_STEREO, &is_stereo);
    gl->call.GetIntegerv(GL_DRAW_BUFFER0, &buffer);
    return !is_stereo && buffer != GL_FRONT_AND_BACK && buffer != GL_LEFT;
}

static GLint level_value(const cml_gl *gl, GLint level, GLenum name) {
    GLint value = 0;
    gl->call.GetTexLevelParameteriv(GL_TEXTURE_2D, level, name, &value);
    return value;
}

// Whether the bound texture gives a sampler2D integers, or its stencil.
static bool samples_as_integers(const cml_gl *gl, GLint level) {
    const GLint type = level_value(gl, level, GL_TEXTURE_RED_TYPE);
    if (level_value(gl, level, GL_TEXTURE_STENCIL_SIZE) == 0) {
        return type == GL_INT || type == GL_UNSIGNED_INT;
    }
    GLint mode = GL_DEPTH_COMPONENT;
    gl->call.GetTexParameteriv(GL_TEXTURE_2D, GL_DEPTH_STENCIL_TEXTURE_MODE, &mode);
    return mode == GL_STENCIL_INDEX || level_value(gl, level, GL_TEXTURE_DEPTH_SIZE) == 0;
}

// Binding a texture of another kind costs a GL error, and not every driver answers
// GL_TEXTURE_TARGET. From OpenGL 4.5 the likely mistakes, samples and layers, can be seen first.
static bool may_be_texture_2d(const cml_gl *gl, GLuint texture) {
    if (!gl->call.IsTexture(texture)) {
        return false;
    }
    GLint samples = 0;
    GLint layers = 1;
    if (gl->get_level_parameter) {
        gl->get_level_parameter(texture, 0, GL_TEXTURE_SAMPLES, &samples);
        gl->get_level_parameter(texture, 0, GL_TEXTURE_DEPTH, &layers);
    }
    return samples == 0 && layers <= 1;
}

cumulus_result cml_target_bind_depth(cml_gl *gl, const cml_target *target, GLuint unit,
                                     GLuint texture) {
    GLint bound = 0;
    if (may_be_texture_2d(gl, texture)) {
        cml_gl_bind_texture(gl, unit, GL_TEXTURE_2D, texture);
        gl->call.GetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    }
    if ((GLuint)bound != texture) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.depth_texture %u is not a GL_TEXTURE_2D of this GL context",
                        texture);
    }
    GLint level = 0;
    gl->call.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, &level);
    if (samples_as_integers(gl, level)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.depth_texture %u samples as integers or stencil, not depth",
                        texture);
    }
    const GLint width = level_value(gl, level, GL_TEXTURE_WIDTH);
    const GLint height = level_value(gl, level, GL_TEXTURE_HEIGHT);
    const int *viewport = target->viewport;
    if (viewport[0] < 0 || viewport[1] < 0 || viewport[0] + viewport[2] > width ||
        viewport[1] + viewport[3] > height) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.depth_texture %u is %dx%d, which does not cover the "
                        "viewport of %dx%d at (%d, %d)",
                        texture, width, height, viewport[2], viewport[3], viewport[0], viewport[1]);
    }
    cml_gl_bind_sampler(gl, unit, CML_SAMPLER_NEAREST);
    return CUMULUS_OK;
}
