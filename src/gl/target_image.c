#include "gl/target_image.h"

#include "core/scalar.h"
#include "gl/format.h"
#include "gl/state.h"

#include <limits.h>

// Of the compatibility profile, so absent from our core loader.
enum { TEXTURE_BORDER = 0x1005 };

// Without direct state access, it must be the bound GL_TEXTURE_2D.
static GLint level_value(const cml_gl *gl, GLuint texture, GLint level, GLenum name) {
    GLint value = 0;
    if (gl->get_level_parameter) {
        gl->get_level_parameter(texture, level, name, &value);
    } else {
        gl->call.GetTexLevelParameteriv(GL_TEXTURE_2D, level, name, &value);
    }
    return value;
}

static GLint bound_texture_value(const cml_gl *gl, GLenum name) {
    GLint value = 0;
    gl->call.GetTexParameteriv(GL_TEXTURE_2D, name, &value);
    return value;
}

// FORMAT_NONE unless shaders/render/target_image.glsl declares it.
static int format_of(GLenum internal) {
    static const int formats[] = {FORMAT_RGBA16F, FORMAT_RGBA32F, FORMAT_R11F_G11F_B10F,
                                  FORMAT_RGBA8};
    for (size_t i = 0; i < CML_COUNT(formats); i++) {
        if (CML_FORMATS[formats[i]].internal == internal) {
            return formats[i];
        }
    }
    return FORMAT_NONE;
}

// Whether the levels from `base` to `top`, or to one texel, halve in turn and include the image's.
static bool is_in_whole_chain(const cml_gl *gl, const cml_texture *image, GLint base, GLint top) {
    const GLuint texture = image->name;
    GLint width = level_value(gl, texture, base, GL_TEXTURE_WIDTH);
    GLint height = level_value(gl, texture, base, GL_TEXTURE_HEIGHT);
    for (GLint level = base;; level++) {
        if (level_value(gl, texture, level, GL_TEXTURE_WIDTH) != width ||
            level_value(gl, texture, level, GL_TEXTURE_HEIGHT) != height ||
            (GLenum)level_value(gl, texture, level, GL_TEXTURE_INTERNAL_FORMAT) !=
                CML_FORMATS[image->format].internal ||
            (gl->is_compatibility && level_value(gl, texture, level, TEXTURE_BORDER) != 0)) {
            return false;
        }
        if (level == top || (width <= 1 && height <= 1)) {
            return image->image_level <= level;
        }
        width = width > 1 ? width / 2 : 1;
        height = height > 1 ? height / 2 : 1;
    }
}

// An image of an incomplete texture reads as 0 and drops what is stored (OpenGL 4.5, sections 8.17
// and 8.26). It is the bound texture's own filter that counts, and not a sampler's.
static bool is_complete(const cml_gl *gl, const cml_texture *image) {
    const GLint base = bound_texture_value(gl, GL_TEXTURE_BASE_LEVEL);
    const GLint top = bound_texture_value(gl, GL_TEXTURE_MAX_LEVEL);
    if (image->image_level < base || image->image_level > top) {
        return false;
    }
    if (bound_texture_value(gl, GL_TEXTURE_IMMUTABLE_FORMAT)) {
        return true;
    }
    // Mesa wants the whole chain for any level but the base, whatever the filter.
    const GLint filter = bound_texture_value(gl, GL_TEXTURE_MIN_FILTER);
    const bool needs_chain =
        image->image_level != base || (filter != GL_NEAREST && filter != GL_LINEAR);
    return is_in_whole_chain(gl, image, base, needs_chain ? top : base);
}

// Shrinks `size` to fit an attachment. Fails if that has been deleted, and so cannot be measured.
static bool fit_attachment(cml_gl *gl, GLenum attachment, int size[2]) {
    const cml_attached attached = cml_target_attached(gl, attachment);
    GLint width = 0;
    GLint height = 1;
    if (attached.type == GL_TEXTURE && gl->call.IsTexture(attached.name)) {
        width = level_value(gl, attached.name, attached.level, GL_TEXTURE_WIDTH);
        // The height of a 1D array is its number of layers.
        if (cml_gl_bind_any_texture(gl, 0, attached.name) != GL_TEXTURE_1D_ARRAY) {
            height = level_value(gl, attached.name, attached.level, GL_TEXTURE_HEIGHT);
        }
    } else if (attached.type == GL_RENDERBUFFER && gl->call.IsRenderbuffer(attached.name)) {
        gl->get_renderbuffer_parameter(attached.name, GL_RENDERBUFFER_WIDTH, &width);
        gl->get_renderbuffer_parameter(attached.name, GL_RENDERBUFFER_HEIGHT, &height);
    } else {
        return attached.type == GL_NONE;
    }
    size[0] = cml_min(size[0], width);
    size[1] = cml_min(size[1], height);
    return true;
}

// A draw reaches only the pixels that every attachment has.
static bool measure_framebuffer(cml_gl *gl, int size[2]) {
    size[0] = size[1] = INT_MAX;
    for (GLint i = 0; i < gl->max_colour_attachments; i++) {
        if (!fit_attachment(gl, GL_COLOR_ATTACHMENT0 + (GLenum)i, size)) {
            return false;
        }
    }
    return fit_attachment(gl, GL_DEPTH_ATTACHMENT, size) &&
           fit_attachment(gl, GL_STENCIL_ATTACHMENT, size);
}

void cml_target_image_find(cml_gl *gl, cml_target *target) {
    target->image = (cml_texture){0};
    if (!target->framebuffer || !gl->get_level_parameter || !gl->get_renderbuffer_parameter ||
        !gl->bind_texture_unit) {
        return;
    }
    cml_gl_bind_draw_framebuffer(gl, target->framebuffer);
    const cml_attached colour = cml_target_attached(gl, cml_target_first_attachment(gl));
    if (colour.type != GL_TEXTURE || !gl->call.IsTexture(colour.name)) {
        return;
    }
    cml_texture image = {
        .name = colour.name,
        .target = GL_TEXTURE_2D,
        .format = format_of(
            (GLenum)level_value(gl, colour.name, colour.level, GL_TEXTURE_INTERNAL_FORMAT)),
        .image_level = colour.level,
        .is_shared = true,
    };
    if (image.format != FORMAT_NONE &&
        cml_gl_bind_any_texture(gl, 0, image.name) == GL_TEXTURE_2D && is_complete(gl, &image) &&
        measure_framebuffer(gl, image.size)) {
        target->image = image;
    }
}

bool cml_bound_texture_as_image(cml_gl *gl, int format, cml_texture *image) {
    image->format = format;
    image->is_shared = true;
    image->size[0] = level_value(gl, image->name, 0, GL_TEXTURE_WIDTH);
    image->size[1] = level_value(gl, image->name, 0, GL_TEXTURE_HEIGHT);
    return (GLenum)level_value(gl, image->name, 0, GL_TEXTURE_INTERNAL_FORMAT) ==
               CML_FORMATS[format].internal &&
           is_complete(gl, image);
}
