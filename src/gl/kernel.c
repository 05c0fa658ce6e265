#include "gl/kernel.h"

#include "gl/barriers.h"
#include "gl/program.h"
#include "gl/state.h"
#include "gl/texture.h"

#include <string.h>

const cml_texture cml_no_texture = {0};

cumulus_result cml_kernels_start(cml_gl *gl) {
    const cml_texture_desc descs[2] = {
        {"placeholder", FORMAT_RGBA8, {1, 1, 0}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER},
        {"placeholder", FORMAT_RGBA8, {1, 1, 1}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER},
    };
    CML_TRY(cml_textures_create(gl, descs, 2, gl->placeholders));
    return cml_kernel_prepare(gl, &cml_kernel_core_copy);
}

void cml_kernels_stop(cml_gl *gl) {
    cml_textures_destroy(gl, gl->placeholders, 2);
    for (int i = 0; i < CML_KERNEL_COUNT; i++) {
        for (int set = 0; set < CML_SPECIALIZATIONS; set++) {
            gl->call.DeleteProgram(gl->kernels[i].programs[set].name);
        }
    }
}

static cumulus_result provide_program(cml_gl *gl, struct cml_prepared_kernel *prepared,
                                      unsigned constants) {
    const unsigned set = constants & prepared->constants;
    cml_program *program = &prepared->programs[set];
    return program->name ? CUMULUS_OK : cml_program_create(gl, prepared->kernel, set, program);
}

cumulus_result cml_kernel_prepare(cml_gl *gl, const cml_kernel *kernel) {
    if (gl->kernels[kernel->index].kernel) {
        return CUMULUS_OK;
    }
    struct cml_prepared_kernel prepared = {.kernel = kernel,
                                           .constants = cml_program_constants(kernel)};
    CML_TRY(provide_program(gl, &prepared, gl->constants));
    gl->kernels[kernel->index] = prepared;
    return CUMULUS_OK;
}

cumulus_result cml_kernels_specialize(cml_gl *gl, unsigned constants) {
    for (int i = 0; i < CML_KERNEL_COUNT; i++) {
        if (gl->kernels[i].kernel) {
            CML_TRY(provide_program(gl, &gl->kernels[i], constants));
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
        texture = &gl->placeholders[binding->kind == CML_BINDING_SAMPLER_3D];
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
    const struct cml_prepared_kernel *prepared = &gl->kernels[kernel->index];
    const cml_program *program = &prepared->programs[gl->constants & prepared->constants];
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
