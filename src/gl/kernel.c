#include "gl/kernel.h"

#include "gl/barriers.h"
#include "gl/program.h"
#include "gl/state.h"
#include "gl/texture.h"

#include <string.h>

const cml_texture cml_no_texture = {0};

const cml_texture *cml_texture_or(const cml_texture *texture, cml_placeholder placeholder) {
#define ABSENT(like) [like] = {.placeholder = (like) }
    static const cml_texture absent[CML_PLACEHOLDER_COUNT] = {
        ABSENT(CML_LIKE_AIR_TABLE), ABSENT(CML_LIKE_FLOAT_PICTURE), ABSENT(CML_LIKE_AERIAL_TABLE),
        ABSENT(CML_LIKE_SHAFTS), ABSENT(CML_LIKE_LIGHT_ATLAS)};
#undef ABSENT
    return texture->name ? texture : &absent[placeholder];
}

cumulus_result cml_kernels_start(cml_gl *gl) {
#define PLACEHOLDER(format, ...) \
    { "placeholder", format, {__VA_ARGS__}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER }
    static const cml_texture_desc descs[CML_PLACEHOLDER_COUNT] = {
        [CML_LIKE_ANY_2D] = PLACEHOLDER(FORMAT_RGBA8, 1, 1, 0),
        [CML_LIKE_ANY_3D] = PLACEHOLDER(FORMAT_RGBA8, 1, 1, 1),
        [CML_LIKE_AIR_TABLE] = PLACEHOLDER(FORMAT_RGBA32F, 1, 1, 0),
        [CML_LIKE_FLOAT_PICTURE] = PLACEHOLDER(FORMAT_RGBA32F, 3, 3, 0),
        [CML_LIKE_AERIAL_TABLE] = PLACEHOLDER(FORMAT_RGBA16F, 1, 3, 1),
        [CML_LIKE_SHAFTS] = PLACEHOLDER(FORMAT_RGBA16F, 3, 3, 1),
        [CML_LIKE_LIGHT_ATLAS] = PLACEHOLDER(FORMAT_RGBA16F, 3, 3, 3),
    };
#undef PLACEHOLDER
    CML_TRY(cml_textures_create(gl, descs, CML_PLACEHOLDER_COUNT, gl->placeholders));
    return cml_kernel_prepare(gl, &cml_kernel_core_copy);
}

void cml_kernels_stop(cml_gl *gl) {
    cml_textures_destroy(gl, gl->placeholders, CML_PLACEHOLDER_COUNT);
    for (int i = 0; i < CML_KERNEL_COUNT; i++) {
        for (int set = 0; set < CML_SPECIALIZATIONS; set++) {
            gl->call.DeleteProgram(gl->kernels[i].programs[set].name);
        }
    }
}

static cumulus_result provide_program(cml_gl *gl, const cml_kernel *kernel, unsigned constants) {
    const unsigned set = constants & kernel->constants;
    cml_program *program = &gl->kernels[kernel->index].programs[set];
    while (program->stage != CML_PROGRAM_READY) {
        CML_TRY(cml_program_advance(gl, kernel, set, program));
    }
    return CUMULUS_OK;
}

cumulus_result cml_kernel_prepare(cml_gl *gl, const cml_kernel *kernel) {
    CML_TRY(provide_program(gl, kernel, gl->constants));
    gl->kernels[kernel->index].is_prepared = true;
    return CUMULUS_OK;
}

cumulus_result cml_kernels_specialize(cml_gl *gl, unsigned constants) {
    for (int i = 0; i < CML_KERNEL_COUNT; i++) {
        if (gl->kernels[i].is_prepared) {
            CML_TRY(provide_program(gl, cml_all_kernels[i], constants));
        }
    }
    gl->constants = constants;
    return CUMULUS_OK;
}

cumulus_result cml_kernels_prepare(cml_gl *gl, const cml_kernel *const *kernels) {
    for (; *kernels; kernels++) {
        CML_TRY(cml_kernel_prepare(gl, *kernels));
    }
    return CUMULUS_OK;
}

// Drivers complain of a sampler with nothing behind it, even if it is never read.
static void bind_sampled(cml_gl *gl, const cml_binding *binding, const cml_sampled *sampled) {
    const cml_texture *texture = sampled->texture;
    if (texture->name) {
        cml_barriers_use_texture(gl, texture, CML_READ);
    } else {
        const bool is_any_3d =
            texture->placeholder == CML_LIKE_ANY_2D && binding->kind == CML_BINDING_SAMPLER_3D;
        texture = &gl->placeholders[is_any_3d ? CML_LIKE_ANY_3D : texture->placeholder];
    }
    cml_gl_bind_sampled(gl, binding->point, texture, sampled->sampler);
}

static void bind(cml_gl *gl, const cml_program *program, const cml_binding *binding,
                 const void *argument) {
    const cml_image *image = argument;
    const cml_block *block = argument;
    switch (binding->kind) {
    case CML_BINDING_SAMPLER:
    case CML_BINDING_SAMPLER_3D:
        bind_sampled(gl, binding, argument);
        break;
    case CML_BINDING_IMAGE:
        cml_barriers_use_texture(gl, image->texture, image->access);
        cml_gl_bind_image(gl, binding->point, image->texture);
        break;
    case CML_BINDING_STORAGE_BLOCK:
        cml_barriers_use_buffer(gl, block->buffer, block->access);
        cml_gl_bind_block(gl, CML_STORAGE_BUFFER, binding->point, block->buffer);
        break;
    case CML_BINDING_UNIFORM_BLOCK:
        cml_gl_bind_block(gl, CML_UNIFORM_BUFFER, binding->point, block->buffer);
        break;
    case CML_BINDING_PARAMETERS:
        gl->call.Uniform4iv(program->parameters, (GLsizei)(binding->size / sizeof(ivec4)),
                            argument);
        break;
    }
}

void cml_kernel_bind(cml_gl *gl, const cml_kernel *kernel, const void *arguments) {
    const cml_program *program =
        &gl->kernels[kernel->index].programs[gl->constants & kernel->constants];
    cml_gl_use_program(gl, program->name);
    for (int i = 0; i < kernel->binding_count; i++) {
        const cml_binding *binding = &kernel->bindings[i];
        bind(gl, program, binding, (const char *)arguments + binding->offset);
    }
    cml_barriers_place(gl);
}

void cml_kernel_dispatch(cml_gl *gl, const cml_kernel *kernel, const void *arguments) {
    struct {
        CML_DISPATCH_SIZE;
    } extent;
    memcpy(&extent, arguments, sizeof extent);
    GLuint groups[3];
    for (int axis = 0; axis < 3; axis++) {
        const int side = kernel->group_size[axis];
        groups[axis] = (GLuint)(extent.groups[axis] + (extent.size[axis] + side - 1) / side);
    }
    // NVIDIA checks the framebuffer for a dispatch too, and warns of integer attachments.
    cml_gl_bind_draw_framebuffer(gl, gl->empty_framebuffer);
    cml_kernel_bind(gl, kernel, arguments);
    gl->call.DispatchCompute(groups[0], groups[1], groups[2]);
}
