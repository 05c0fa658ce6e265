#include "bound.h"

#include "findings.h"
#include "support/runner.h"

#include <string.h>

/* Images that a parameter turns off, and which may then have no texture. */
static const char *const OPTIONAL_IMAGES[] = {
    "deep_image",     "state_image",         "shadow_image",
    "radiance_image", "transmittance_image", "target_image",
};
/* Images that are declared once for each format, of which a parameter chooses one. */
static const char *const IMAGES_OF_ANY_FORMAT[] = {"profile_image_", "target_"};

static const struct {
    GLenum target, binding;
} BINDINGS[] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
};

static GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static GLuint indexed(GLenum name, GLint index) {
    GLint value = 0;
    glGetIntegeri_v(name, (GLuint)index, &value);
    return (GLuint)value;
}

GLuint bound_to(GLenum target) {
    for (int i = 0; i < COUNT(BINDINGS); ++i) {
        if (BINDINGS[i].target == target) {
            return (GLuint)integer(BINDINGS[i].binding);
        }
    }
    ck_abort_msg("the target 0x%x is unknown", target);
    return 0;
}

bool bound_is_indexed(GLenum target) {
    const GLenum binding =
        target == GL_UNIFORM_BUFFER ? GL_UNIFORM_BUFFER_BINDING : GL_SHADER_STORAGE_BUFFER_BINDING;
    for (GLint index = 0; index < 8; ++index) {
        if (indexed(binding, index) == bound_to(target)) {
            return true;
        }
    }
    return false;
}

static GLint texture_value(GLuint texture, GLenum name) {
    GLint value = 0;
    glGetTextureParameteriv(texture, name, &value);
    return value;
}

static GLenum format_of(GLuint texture) {
    GLint format = 0;
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
    return (GLenum)format;
}

/* Without a sampler object, the texture's own filters count. */
static bool is_nearest(GLuint texture, GLuint sampler) {
    const GLenum filters[] = {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER};
    bool are_both = true;
    for (int i = 0; i < COUNT(filters); ++i) {
        GLint filter = texture_value(texture, filters[i]);
        if (sampler != 0) {
            glGetSamplerParameteriv(sampler, filters[i], &filter);
        }
        are_both = are_both && filter == GL_NEAREST;
    }
    return are_both;
}

static const char *fault_of_texture(const resource *used, GLuint texture, GLuint sampler) {
    if (texture == 0) {
        return "has no texture";
    }
    if ((format_of(texture) == GL_R32UI) != used->is_integer) {
        return "and its texture disagree on integers";
    }
    return used->is_integer && !is_nearest(texture, sampler) ? "has an incomplete texture" : NULL;
}

static const char *find_sampled(const resource *used, GLuint *texture) {
    const GLenum active = (GLenum)integer(GL_ACTIVE_TEXTURE);
    glActiveTexture(GL_TEXTURE0 + (GLenum)used->binding);
    *texture = bound_to(used->target);
    const GLuint sampler = (GLuint)integer(GL_SAMPLER_BINDING);
    glActiveTexture(active);
    return fault_of_texture(used, *texture, sampler);
}

static bool starts_with_any(const char *name, const char *const *starts, int count) {
    for (int i = 0; i < count; ++i) {
        if (strncmp(name, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

static const char *find_image(const resource *used, GLuint *texture) {
    *texture = indexed(GL_IMAGE_BINDING_NAME, used->binding);
    if (*texture == 0 && starts_with_any(used->name, OPTIONAL_IMAGES, COUNT(OPTIONAL_IMAGES))) {
        return NULL;
    }
    const char *fault = fault_of_texture(used, *texture, 0);
    if (fault != NULL) {
        return fault;
    }
    const GLenum format = indexed(GL_IMAGE_BINDING_FORMAT, used->binding);
    if (format == format_of(*texture) && used->format == format &&
        (GLenum)texture_value(*texture, GL_TEXTURE_TARGET) == used->target) {
        return NULL;
    }
    *texture = 0;
    return starts_with_any(used->name, IMAGES_OF_ANY_FORMAT, COUNT(IMAGES_OF_ANY_FORMAT))
               ? NULL
               : "has a texture of another format or shape";
}

static const char *find_buffer(const resource *used, GLuint *buffer) {
    *buffer = indexed(used->kind == UNIFORM_BLOCK ? GL_UNIFORM_BUFFER_BINDING
                                                  : GL_SHADER_STORAGE_BUFFER_BINDING,
                      used->binding);
    GLint size = 0;
    if (*buffer != 0) {
        glGetNamedBufferParameteriv(*buffer, GL_BUFFER_SIZE, &size);
    }
    return size < used->size ? "has no buffer of its size" : NULL;
}

GLuint bound_for(const reflection *uses, const resource *used) {
    GLuint object = 0;
    const char *fault = used->kind == SAMPLER ? find_sampled(used, &object)
                        : used->kind == IMAGE ? find_image(used, &object)
                                              : find_buffer(used, &object);
    if (fault != NULL) {
        findings_add("in %s, %s %s", uses->name, used->name, fault);
    }
    return fault == NULL ? object : 0;
}
