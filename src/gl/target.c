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

// A draw into several views at once needs a shader that was written for as many.
static bool is_multiview(const cml_gl *gl, GLenum attachment, GLint object_type) {
    return gl->call.OVR_multiview && object_type == GL_TEXTURE &&
           attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_NUM_VIEWS_OVR) > 1;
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
    const GLint object_type =
        attachment == GL_NONE
            ? GL_NONE
            : attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    // NVIDIA reports a window as linear though it encodes sRGB. Linear light is therefore always
    // drawn into a window with encoding on, which does nothing to one that is truly linear. A
    // tone-mapped picture is right either way, since we encode it if the framebuffer does not.
    target->encodes_srgb = name == 0 && !target->is_tone_mapped;
    if (object_type == GL_NONE) {
        // A single-buffered window may draw to GL_BACK and still report no such attachment.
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
    if (is_multiview(gl, attachment, object_type)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.framebuffer %u is a multiview framebuffer; attach one layer "
                        "at a time, and use a pass for each view",
                        name);
    }
    target->is_hdr = type == GL_FLOAT;
    target->encodes_srgb |=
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

// The host's depth texture, while it is bound.
typedef struct bound_depth {
    GLenum kind;
    GLint level;
} bound_depth;

static GLint level_value(const cml_gl *gl, bound_depth depth, GLenum name) {
    GLint value = 0;
    gl->call.GetTexLevelParameteriv(depth.kind, depth.level, name, &value);
    return value;
}

// Whether it gives a sampler integers, or its stencil.
static bool samples_as_integers(const cml_gl *gl, bound_depth depth) {
    const GLint type = level_value(gl, depth, GL_TEXTURE_RED_TYPE);
    if (level_value(gl, depth, GL_TEXTURE_STENCIL_SIZE) == 0) {
        return type == GL_INT || type == GL_UNSIGNED_INT;
    }
    GLint mode = GL_DEPTH_COMPONENT;
    gl->call.GetTexParameteriv(depth.kind, GL_DEPTH_STENCIL_TEXTURE_MODE, &mode);
    return mode == GL_STENCIL_INDEX || level_value(gl, depth, GL_TEXTURE_DEPTH_SIZE) == 0;
}

// Shaders read the red channel, and no sampler can undo a texture's swizzle. In the core profile,
// only the red of a depth format holds the depth.
static bool is_swizzled_away(const cml_gl *gl, bound_depth depth) {
    GLint source = GL_RED;
    gl->call.GetTexParameteriv(depth.kind, GL_TEXTURE_SWIZZLE_R, &source);
    return source == GL_ZERO || source == GL_ONE ||
           (source != GL_RED && !gl->is_compatibility &&
            level_value(gl, depth, GL_TEXTURE_DEPTH_SIZE) > 0);
}

static GLint framebuffer_samples(cml_gl *gl, const cml_target *target) {
    GLint samples = 0;
    cml_gl_bind_draw_framebuffer(gl, target->framebuffer);
    gl->call.GetIntegerv(GL_SAMPLES, &samples);
    return samples;
}

// Guesses the texture's target, since binding it to the wrong one raises a GL error and not every
// driver answers GL_TEXTURE_TARGET. With direct state access, its samples and layers tell. Without,
// it is taken as multisampled if it is the depth attachment of a multisampled framebuffer.
static GLenum likely_kind(cml_gl *gl, const cml_target *target, GLuint texture) {
    if (!gl->call.IsTexture(texture)) {
        return GL_NONE;
    }
    GLint samples = 0;
    GLint layers = 1;
    if (gl->get_level_parameter) {
        gl->get_level_parameter(texture, 0, GL_TEXTURE_SAMPLES, &samples);
        gl->get_level_parameter(texture, 0, GL_TEXTURE_DEPTH, &layers);
    } else if (target->framebuffer && framebuffer_samples(gl, target) > 0) {
        const cml_attached depth = cml_target_attached(gl, GL_DEPTH_ATTACHMENT);
        samples = depth.type == GL_TEXTURE && depth.name == texture;
    }
    if (layers > 1) {
        return GL_NONE;
    }
    return samples > 0 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

static cumulus_result check_samples(cml_gl *gl, cml_target *target, bound_depth depth,
                                    GLuint texture) {
    // A pixel's sample mask is one 32-bit word.
    const GLint most = 32;
    const GLint samples = level_value(gl, depth, GL_TEXTURE_SAMPLES);
    const GLint wanted = framebuffer_samples(gl, target);
    if (samples != wanted) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.depth_texture %u has %d samples, but the framebuffer has %d",
                        texture, samples, wanted);
    }
    if (samples > most) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_LIMIT,
                        "cumulus_frame.depth_texture %u has %d samples; the limit is %d", texture,
                        samples, most);
    }
    target->depth_samples = samples;
    return CUMULUS_OK;
}

// Returns whether the texture is of that kind.
static bool bind_as(cml_gl *gl, GLenum kind, GLuint texture) {
    GLint bound = 0;
    if (kind != GL_NONE) {
        cml_gl_bind_texture(gl, 0, kind, texture);
        gl->call.GetIntegerv(kind == GL_TEXTURE_2D ? GL_TEXTURE_BINDING_2D
                                                   : GL_TEXTURE_BINDING_2D_MULTISAMPLE,
                             &bound);
    }
    return (GLuint)bound == texture;
}

static cumulus_result check_readable(cml_gl *gl, const char *field, bound_depth depth,
                                     GLuint texture) {
    if (samples_as_integers(gl, depth)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.%s %u samples as integers or stencil, not depth", field,
                        texture);
    }
    if (is_swizzled_away(gl, depth)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.%s %u has a GL_TEXTURE_SWIZZLE_R that hides its depth; set "
                        "it to GL_RED",
                        field, texture);
    }
    return CUMULUS_OK;
}

cumulus_result cml_target_check_map(cml_gl *gl, const char *field, uint32_t texture,
                                    cml_texture *map) {
    bound_depth depth = {likely_kind(gl, &(const cml_target){0}, texture), 0};
    if (depth.kind != GL_TEXTURE_2D || !bind_as(gl, depth.kind, texture)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.%s %u is not a GL_TEXTURE_2D of this GL context", field,
                        texture);
    }
    gl->call.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, &depth.level);
    CML_TRY(check_readable(gl, field, depth, texture));
    if (level_value(gl, depth, GL_TEXTURE_WIDTH) == 0) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER, "cumulus_frame.%s %u has no texels",
                        field, texture);
    }
    *map = (cml_texture){.name = texture, .target = depth.kind};
    return CUMULUS_OK;
}

cumulus_result cml_target_check_depth(cml_gl *gl, cml_target *target, uint32_t texture) {
    bound_depth depth = {likely_kind(gl, target, texture), 0};
    const bool has_samples = depth.kind == GL_TEXTURE_2D_MULTISAMPLE;
    if (!bind_as(gl, depth.kind, texture)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.depth_texture %u is not a GL_TEXTURE_2D or "
                        "GL_TEXTURE_2D_MULTISAMPLE of this GL context",
                        texture);
    }
    if (has_samples) {
        CML_TRY(check_samples(gl, target, depth, texture));
    } else {
        gl->call.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, &depth.level);
    }
    CML_TRY(check_readable(gl, "depth_texture", depth, texture));
    const GLint width = level_value(gl, depth, GL_TEXTURE_WIDTH);
    const GLint height = level_value(gl, depth, GL_TEXTURE_HEIGHT);
    const int *viewport = target->viewport;
    if (viewport[0] < 0 || viewport[1] < 0 || viewport[0] + viewport[2] > width ||
        viewport[1] + viewport[3] > height) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                        "cumulus_frame.depth_texture %u is %dx%d, which does not cover the "
                        "viewport of %dx%d at (%d, %d)",
                        texture, width, height, viewport[2], viewport[3], viewport[0], viewport[1]);
    }
    target->depth = (cml_texture){.name = texture, .target = depth.kind};
    return CUMULUS_OK;
}
