#include "gl/state.h"

#include "gl/barriers.h"
#include "gl/format.h"

// Of the compatibility profile, so absent from our core loader.
enum { TEXTURE_FILTER_CONTROL = 0x8500 };

static const struct {
    GLenum target, binding;
} TEXTURE_KINDS[CML_TEXTURE_KINDS] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
    {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY},
};

static const struct {
    GLenum target, binding, start, size;
} BUFFER_KINDS[2] = {
    [CML_UNIFORM_BUFFER] = {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                            GL_UNIFORM_BUFFER_SIZE},
    [CML_STORAGE_BUFFER] = {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING,
                            GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE},
};

cumulus_result cml_gl_enter(cml_gl *gl) {
    if (gl->is_abandoned) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_NO_GL_CONTEXT, "the context has been abandoned");
    }
    if (!cml_gl_is_current(gl)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_NO_GL_CONTEXT, "%s",
                        gl->call.GetString(GL_VERSION)
                            ? "the current OpenGL context is not the one we were created in"
                            : "no OpenGL context is current on this thread");
    }
    gl->saved = (cml_saved_state){0};
    return CUMULUS_OK;
}

static void save(const cml_gl *gl, cml_saved_name *saved, GLenum binding) {
    if (!saved->is_saved) {
        gl->call.GetIntegerv(binding, &saved->name);
        saved->is_saved = true;
    }
}

// Notes the name, and returns whether it still has to be bound.
static bool replaces(GLuint *bound, GLuint name) {
    const bool is_new = *bound != name || name == 0;
    *bound = name;
    return is_new;
}

void cml_gl_forget_bindings(cml_gl *gl) {
    gl->saved.ours = (cml_bound_state){0};
}

// A program that is flagged for deletion dies as soon as it stops being current. Making it the
// active program of a pipeline holds it until we can put it back.
static void keep_deleted_program(cml_gl *gl, GLuint program) {
    GLint is_deleted = GL_FALSE;
    if (program) {
        gl->call.GetProgramiv(program, GL_DELETE_STATUS, &is_deleted);
    }
    if (is_deleted) {
        gl->call.ActiveShaderProgram(gl->program_keeper, program);
        gl->saved.is_keeping_program = true;
    }
}

void cml_gl_use_program(cml_gl *gl, GLuint program) {
    if (!gl->saved.program.is_saved) {
        save(gl, &gl->saved.program, GL_CURRENT_PROGRAM);
        keep_deleted_program(gl, (GLuint)gl->saved.program.name);
        cml_subroutines_save(&gl->call, (GLuint)gl->saved.program.name, &gl->subroutines);
    }
    if (replaces(&gl->saved.ours.program, program)) {
        gl->call.UseProgram(program);
    }
}

static void activate_unit(cml_gl *gl, GLuint unit) {
    save(gl, &gl->saved.active_unit, GL_ACTIVE_TEXTURE);
    if (gl->saved.our_active_unit != GL_TEXTURE0 + unit) {
        gl->saved.our_active_unit = GL_TEXTURE0 + unit;
        gl->call.ActiveTexture(GL_TEXTURE0 + unit);
    }
}

void cml_gl_bind_texture(cml_gl *gl, GLuint unit, GLenum target, GLuint texture) {
    int kind = 0;
    while (TEXTURE_KINDS[kind].target != target) {
        kind++;
    }
    activate_unit(gl, unit);
    save(gl, &gl->saved.textures[unit][kind], TEXTURE_KINDS[kind].binding);
    gl->call.BindTexture(target, texture);
    gl->saved.ours.textures[unit] = texture;
}

// Asking for GL_TEXTURE_TARGET would be shorter, but is an error in Mesa 22's compatibility
// profile.
GLenum cml_gl_bind_any_texture(cml_gl *gl, GLuint unit, GLuint texture) {
    activate_unit(gl, unit);
    for (int kind = 0; kind < CML_TEXTURE_KINDS; kind++) {
        save(gl, &gl->saved.textures[unit][kind], TEXTURE_KINDS[kind].binding);
    }
    gl->bind_texture_unit(unit, texture);
    gl->saved.ours.textures[unit] = texture;
    for (int kind = 0; kind < CML_TEXTURE_KINDS; kind++) {
        GLint bound = 0;
        gl->call.GetIntegerv(TEXTURE_KINDS[kind].binding, &bound);
        if ((GLuint)bound == texture) {
            return TEXTURE_KINDS[kind].target;
        }
    }
    return GL_NONE;
}

// In the compatibility profile, a unit adds a bias of its own to the mip level that a shader asks
// for, whichever sampler is bound.
static void clear_lod_bias(cml_gl *gl, GLuint unit) {
    const cml_legacy_functions *legacy = &gl->legacy;
    cml_saved_bias *saved = &gl->saved.lod_biases[unit];
    if (saved->is_saved || !legacy->get_texture_environment || !legacy->set_texture_environment) {
        return;
    }
    activate_unit(gl, unit);
    legacy->get_texture_environment(TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, &saved->bias);
    saved->is_saved = true;
    if (saved->bias != 0.0F) {
        legacy->set_texture_environment(TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, 0.0F);
    }
}

void cml_gl_bind_sampled(cml_gl *gl, GLuint unit, const cml_texture *texture, cml_sampler sampler) {
    if (gl->saved.ours.textures[unit] != texture->name) {
        cml_gl_bind_texture(gl, unit, texture->target, texture->name);
    }
    // The other samplers use no mip levels.
    if (sampler != CML_NEAREST && sampler != CML_LINEAR) {
        clear_lod_bias(gl, unit);
    }
    if (!gl->saved.samplers[unit].is_saved) {
        activate_unit(gl, unit);
        save(gl, &gl->saved.samplers[unit], GL_SAMPLER_BINDING);
    }
    if (replaces(&gl->saved.ours.samplers[unit], gl->samplers[sampler])) {
        gl->call.BindSampler(unit, gl->samplers[sampler]);
    }
}

void cml_gl_bind_image(cml_gl *gl, GLuint unit, const cml_texture *texture) {
    cml_saved_image *saved = &gl->saved.images[unit];
    if (!saved->is_saved) {
        gl->call.GetIntegeri_v(GL_IMAGE_BINDING_NAME, unit, &saved->name);
        gl->call.GetIntegeri_v(GL_IMAGE_BINDING_LEVEL, unit, &saved->level);
        gl->call.GetIntegeri_v(GL_IMAGE_BINDING_LAYERED, unit, &saved->layered);
        gl->call.GetIntegeri_v(GL_IMAGE_BINDING_LAYER, unit, &saved->layer);
        gl->call.GetIntegeri_v(GL_IMAGE_BINDING_ACCESS, unit, &saved->access);
        gl->call.GetIntegeri_v(GL_IMAGE_BINDING_FORMAT, unit, &saved->format);
        saved->is_saved = true;
    }
    if (replaces(&gl->saved.ours.images[unit], texture->image_level ? 0 : texture->name)) {
        gl->call.BindImageTexture(unit, texture->name, texture->image_level, GL_TRUE, 0,
                                  GL_READ_WRITE, CML_FORMATS[texture->format].internal);
    }
}

GLenum cml_gl_bind_buffer(cml_gl *gl, const cml_buffer *buffer) {
    GLenum target = GL_COPY_WRITE_BUFFER;
    if (buffer->kind == CML_READBACK_BUFFER) {
        save(gl, &gl->saved.copy_buffer, GL_COPY_WRITE_BUFFER_BINDING);
    } else {
        target = BUFFER_KINDS[buffer->kind].target;
        save(gl, &gl->saved.buffers[buffer->kind], BUFFER_KINDS[buffer->kind].binding);
    }
    gl->call.BindBuffer(target, buffer->name);
    return target;
}

void cml_gl_bind_block(cml_gl *gl, cml_buffer_kind kind, GLuint slot, const cml_buffer *buffer) {
    if (!replaces(&gl->saved.ours.buffers[kind][slot], buffer->name)) {
        return;
    }
    // Binding a slot also replaces the generic binding.
    save(gl, &gl->saved.buffers[kind], BUFFER_KINDS[kind].binding);
    cml_saved_range *saved = &gl->saved.ranges[kind][slot];
    if (!saved->is_saved) {
        gl->call.GetIntegeri_v(BUFFER_KINDS[kind].binding, slot, &saved->name);
        gl->call.GetInteger64i_v(BUFFER_KINDS[kind].start, slot, &saved->start);
        gl->call.GetInteger64i_v(BUFFER_KINDS[kind].size, slot, &saved->size);
        saved->is_saved = true;
    }
    gl->call.BindBufferBase(BUFFER_KINDS[kind].target, slot, buffer->name);
}

void cml_gl_bind_draw_framebuffer(cml_gl *gl, GLuint framebuffer) {
    save(gl, &gl->saved.draw_framebuffer, GL_DRAW_FRAMEBUFFER_BINDING);
    if (replaces(&gl->saved.ours.draw_framebuffer, framebuffer)) {
        gl->call.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    }
}

static void restore_program(const cml_gl *gl) {
    if (!gl->saved.program.is_saved) {
        return;
    }
    const GLuint program = (GLuint)gl->saved.program.name;
    const bool is_lost = gl->saved.is_keeping_program && !gl->call.IsProgram(program);
    // After a failed relink, GL runs the old code while it is current but will not take it back.
    // The host is then left with no program, and not with ours.
    GLint is_usable = GL_FALSE;
    if (program && !is_lost) {
        gl->call.GetProgramiv(program, GL_LINK_STATUS, &is_usable);
    }
    gl->call.UseProgram(is_usable ? program : 0);
    if (is_usable || !program) {
        cml_subroutines_restore(&gl->call, &gl->subroutines);
    }
    if (gl->saved.is_keeping_program) {
        gl->call.ActiveShaderProgram(gl->program_keeper, 0);
    }
}

static void restore_textures(cml_gl *gl) {
    const cml_saved_state *saved = &gl->saved;
    for (GLuint unit = 0; unit < CML_TEXTURE_UNITS; unit++) {
        for (int kind = 0; kind < CML_TEXTURE_KINDS; kind++) {
            if (saved->textures[unit][kind].is_saved) {
                activate_unit(gl, unit);
                gl->call.BindTexture(TEXTURE_KINDS[kind].target,
                                     (GLuint)saved->textures[unit][kind].name);
            }
        }
        if (saved->samplers[unit].is_saved) {
            gl->call.BindSampler(unit, (GLuint)saved->samplers[unit].name);
        }
        if (saved->lod_biases[unit].bias != 0.0F) {
            activate_unit(gl, unit);
            gl->legacy.set_texture_environment(TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS,
                                               saved->lod_biases[unit].bias);
        }
    }
    if (saved->active_unit.is_saved) {
        gl->call.ActiveTexture((GLenum)saved->active_unit.name);
    }
}

static void restore_images(const cml_gl *gl) {
    for (GLuint unit = 0; unit < CML_IMAGE_UNITS; unit++) {
        const cml_saved_image *image = &gl->saved.images[unit];
        if (image->is_saved) {
            gl->call.BindImageTexture(unit, (GLuint)image->name, image->level,
                                      (GLboolean)image->layered, image->layer,
                                      (GLenum)image->access, (GLenum)image->format);
        }
    }
}

static void restore_buffers(const cml_gl *gl, int kind) {
    const GLenum target = BUFFER_KINDS[kind].target;
    for (GLuint slot = 0; slot < CML_BUFFER_SLOTS; slot++) {
        const cml_saved_range *range = &gl->saved.ranges[kind][slot];
        if (range->is_saved && range->name && range->size > 0) {
            gl->call.BindBufferRange(target, slot, (GLuint)range->name, (GLintptr)range->start,
                                     (GLsizeiptr)range->size);
        } else if (range->is_saved) {
            gl->call.BindBufferBase(target, slot, (GLuint)range->name);
        }
    }
    if (gl->saved.buffers[kind].is_saved) {
        gl->call.BindBuffer(target, (GLuint)gl->saved.buffers[kind].name);
    }
}

void cml_gl_leave(cml_gl *gl) {
    cml_barriers_hand_over(gl);
    restore_program(gl);
    restore_textures(gl);
    restore_images(gl);
    restore_buffers(gl, CML_UNIFORM_BUFFER);
    restore_buffers(gl, CML_STORAGE_BUFFER);
    if (gl->saved.copy_buffer.is_saved) {
        gl->call.BindBuffer(GL_COPY_WRITE_BUFFER, (GLuint)gl->saved.copy_buffer.name);
    }
    if (gl->saved.draw_framebuffer.is_saved) {
        gl->call.BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)gl->saved.draw_framebuffer.name);
    }
}
