#include "gl/texture.h"

#include "core/scalar.h"
#include "gl/barriers.h"
#include "gl/format.h"
#include "gl/state.h"
#include "gl/unpack.h"

static GLenum target_of(const cml_texture_desc *desc) {
    switch (desc->levels) {
    case CML_CUBE_LEVELS:
        return GL_TEXTURE_CUBE_MAP;
    case CML_LAYERS:
        return GL_TEXTURE_2D_ARRAY;
    default:
        return desc->size[2] > 0 ? GL_TEXTURE_3D : GL_TEXTURE_2D;
    }
}

static cumulus_result create(cml_gl *gl, const cml_texture_desc *desc, cml_texture *texture) {
    const int *size = desc->size;
    cml_texture made = {
        .target = target_of(desc),
        .format = desc->format,
        .size = {size[0], size[1], size[2] > 0 ? size[2] : 1},
        .account = desc->account,
    };
    const struct cml_format *format = &CML_FORMATS[made.format];
    const bool is_cube = desc->levels == CML_CUBE_LEVELS;
    const bool has_mips = is_cube || desc->levels == CML_MIP_LEVELS;
    do {
        made.bytes += format->bytes_per_texel * (uint64_t)cml_mip_side(made.size[0], made.levels) *
                      (uint64_t)cml_mip_side(made.size[1], made.levels) *
                      (uint64_t)cml_mip_side(made.size[2], is_cube ? 0 : made.levels);
        made.levels++;
    } while (has_mips && (cml_max(size[0], size[1]) >> made.levels) > 0);

    gl->call.GenTextures(1, &made.name);
    cml_gl_bind_texture(gl, 0, made.target, made.name);
    if (size[2] > 0 && !is_cube) {
        gl->call.TexStorage3D(made.target, made.levels, format->internal, size[0], size[1],
                              size[2]);
    } else {
        gl->call.TexStorage2D(made.target, made.levels, format->internal, size[0], size[1]);
    }
    // The error queue is the host's, so a failure is read from the texture itself.
    GLint has_storage = GL_FALSE;
    gl->call.GetTexParameteriv(made.target, GL_TEXTURE_IMMUTABLE_FORMAT, &has_storage);
    if (!has_storage) {
        gl->call.DeleteTextures(1, &made.name);
        cml_gl_forget_bindings(gl);
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_OUT_OF_MEMORY,
                        "out of GPU memory: cannot allocate %dx%dx%d texels for the %s",
                        made.size[0], made.size[1], made.size[2], desc->name);
    }
    if (made.format == FORMAT_R32UI) {
        // With the default filters an integer texture is incomplete, even as an image.
        gl->call.TexParameteri(made.target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->call.TexParameteri(made.target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    cml_gl_label(gl, GL_TEXTURE, made.name, desc->name);
    gl->bytes[made.account] += made.bytes;
    *texture = made;
    return CUMULUS_OK;
}

cumulus_result cml_textures_create(cml_gl *gl, const cml_texture_desc *descs, int count,
                                   cml_texture *textures) {
    for (int i = 0; i < count; i++) {
        const cumulus_result result = create(gl, &descs[i], &textures[i]);
        if (result != CUMULUS_OK) {
            cml_textures_destroy(gl, textures, i);
            return result;
        }
    }
    return CUMULUS_OK;
}

void cml_textures_destroy(cml_gl *gl, cml_texture *textures, int count) {
    cml_textures_release(gl, textures, count, true);
}

void cml_textures_release(cml_gl *gl, cml_texture *textures, int count, bool has_gl) {
    for (int i = 0; i < count; i++) {
        if (has_gl && textures[i].name) {
            gl->call.DeleteTextures(1, &textures[i].name);
            cml_gl_forget_bindings(gl);
        }
        gl->bytes[textures[i].account] -= textures[i].bytes;
        textures[i] = (cml_texture){0};
    }
}

cumulus_result cml_texture_grow(cml_gl *gl, const char *name, int format, const int size[2],
                                cml_texture *texture) {
    if (size[0] <= texture->size[0] && size[1] <= texture->size[1]) {
        return CUMULUS_OK;
    }
    const int width = cml_max(size[0], texture->size[0]);
    const int height = cml_max(size[1], texture->size[1]);
    const cml_texture_desc desc = {
        name, format, {width, height, 0}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER};
    cml_texture made;
    CML_TRY(create(gl, &desc, &made));
    cml_textures_destroy(gl, texture, 1);
    *texture = made;
    return CUMULUS_OK;
}

void cml_texture_share(cml_gl *gl, cml_texture *texture) {
    texture->is_shared = true;
    const GLenum target = texture->target;
    cml_gl_bind_texture(gl, 0, target, texture->name);
    gl->call.TexParameteri(target, GL_TEXTURE_MIN_FILTER,
                           texture->levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    gl->call.TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->call.TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->call.TexParameteri(target, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
}

cml_texture cml_texture_level(const cml_texture *texture, int level) {
    cml_texture view = *texture;
    view.image_level = level;
    return view;
}

void cml_texture_write_slice(cml_gl *gl, const cml_texture *texture, const int origin[3], int width,
                             int height, const void *texels) {
    cml_barriers_before_texture_transfer(gl, texture);
    cml_saved_unpacking hosts;
    cml_unpacking_set(gl, &hosts);

    const bool is_bytes = texture->format == FORMAT_RGBA8;
    const GLenum channels = is_bytes || texture->format == FORMAT_RGBA16F ? GL_RGBA : GL_RED;
    const GLenum type = is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT;
    cml_gl_bind_texture(gl, 0, texture->target, texture->name);
    if (texture->target == GL_TEXTURE_2D) {
        gl->call.TexSubImage2D(GL_TEXTURE_2D, 0, origin[0], origin[1], width, height, channels,
                               type, texels);
    } else {
        gl->call.TexSubImage3D(GL_TEXTURE_3D, 0, origin[0], origin[1], origin[2], width, height, 1,
                               channels, type, texels);
    }

    cml_unpacking_restore(gl, &hosts);
}

void cml_texture_write_levels(cml_gl *gl, const cml_texture *texture,
                              const cml_texel_rectangle *rectangles) {
    cml_barriers_before_texture_transfer(gl, texture);
    cml_saved_unpacking hosts;
    cml_unpacking_set(gl, &hosts);

    const GLenum channels = texture->format == FORMAT_RGBA8 ? GL_RGBA : GL_RED;
    cml_gl_bind_texture(gl, 0, texture->target, texture->name);
    for (int level = 0; level < texture->levels; level++) {
        const cml_texel_rectangle *part = &rectangles[level];
        gl->call.PixelStorei(GL_UNPACK_ROW_LENGTH, part->row_texels);
        gl->call.TexSubImage2D(GL_TEXTURE_2D, level, part->origin[0], part->origin[1],
                               part->size[0], part->size[1], channels, GL_UNSIGNED_BYTE,
                               part->bytes);
    }
    gl->call.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);

    cml_unpacking_restore(gl, &hosts);
}
