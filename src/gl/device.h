// The host's OpenGL context: our private function table, its limits, and whether it is current.
#ifndef CML_GL_DEVICE_H
#define CML_GL_DEVICE_H

#include "core/hooks.h"
#include "gl/barrier_state.h"
#include "gl/saved_state.h"
#include "gl/subroutines.h"

#include <glad.h>
#include <kernels.h>

#include <stdbool.h>

enum { CML_LABEL_SIZE = 64, CML_SIGNATURE_SIZE = 128 };

typedef void(GLAD_API_PTR *cml_enum_setter)(GLenum value);
typedef void(GLAD_API_PTR *cml_load_matrix)(const GLfloat *matrix);
typedef void(GLAD_API_PTR *cml_pixel_transfer)(GLenum name, GLfloat value);
typedef void(GLAD_API_PTR *cml_get_texture_environment)(GLenum target, GLenum name, GLfloat *value);
typedef void(GLAD_API_PTR *cml_set_texture_environment)(GLenum target, GLenum name, GLfloat value);
typedef void(GLAD_API_PTR *cml_get_level_parameter)(GLuint texture, GLint level, GLenum name,
                                                    GLint *value);
typedef void(GLAD_API_PTR *cml_get_renderbuffer_parameter)(GLuint renderbuffer, GLenum name,
                                                           GLint *value);
typedef void(GLAD_API_PTR *cml_bind_texture_unit)(GLuint unit, GLuint texture);

// Functions that the core profile dropped. Each is NULL unless the context has the state for which
// we need it.
typedef struct cml_legacy_functions {
    cml_pixel_transfer pixel_transfer;
    cml_get_texture_environment get_texture_environment; // for a texture unit's LOD bias
    cml_set_texture_environment set_texture_environment;
    cml_enum_setter matrix_mode; // for the colour matrix of GL_ARB_imaging
    cml_load_matrix load_matrix;
} cml_legacy_functions;

typedef enum cml_program_stage {
    CML_PROGRAM_ABSENT,
    CML_PROGRAM_COMPILING,
    CML_PROGRAM_LINKING,
    CML_PROGRAM_LOADING, // from a binary, in place of those two
    CML_PROGRAM_READY
} cml_program_stage;

typedef struct cml_program {
    cml_program_stage stage;
    GLuint name;
    GLint parameters; // the location of that uniform, which the driver chooses
} cml_program;

typedef struct cml_gl {
    GladGLContext call;
    cml_legacy_functions legacy;
    // Direct state access; NULL where the context lacks it.
    cml_get_level_parameter get_level_parameter;
    cml_get_renderbuffer_parameter get_renderbuffer_parameter;
    cml_bind_texture_unit bind_texture_unit;
    cml_hooks *hooks;
    char label[CML_LABEL_SIZE];

    bool is_abandoned; // no GL call may be made
    bool is_compatibility;
    bool has_query_buffers;
    bool has_parallel_compile;
    bool refuses_polygon_mode_query;
    GLint max_draw_buffers;
    GLint max_colour_attachments;
    GLint max_clip_distances;
    GLint max_debug_groups;
    GLint64 max_storage_block;

    // Vertex arrays are never shared, so ours, with this label, tells our GL context from others.
    GLuint vertex_array;
    char signature[CML_SIGNATURE_SIZE];
    GLuint program_keeper; // a pipeline that keeps the host's deleted program alive during a call
    GLuint empty_framebuffer;
    GLuint samplers[CML_SAMPLER_COUNT];

    // gl/kernel.h starts and stops these.
    struct {
        bool is_prepared;
        cml_program programs[CML_SPECIALIZATIONS]; // by those of its constants that are set
    } kernels[CML_KERNEL_COUNT];
    unsigned constants; // that are set
    cml_texture placeholders[CML_PLACEHOLDER_COUNT];
    unsigned char *imported; // gl/program_cache.h's bytes, or NULL
    size_t imported_size;

    cml_barrier_state barriers;
    cml_saved_state saved;
    cml_subroutines subroutines; // saved with the program; too large to clear on every call
    uint64_t bytes[CML_ACCOUNT_COUNT];
} cml_gl;

cumulus_result cml_gl_start(cml_gl *gl, cml_hooks *hooks, const cumulus_context_desc *desc);
void cml_gl_stop(cml_gl *gl);

// False too if cml_gl_start failed, or the context has been abandoned.
bool cml_gl_is_current(const cml_gl *gl);

// Waits until the GPU has done all that it was given.
void cml_gl_finish(const cml_gl *gl);

// Names an object for frame debuggers. `kind` is GL_TEXTURE, GL_BUFFER and so on.
void cml_gl_label(const cml_gl *gl, GLenum kind, GLuint object, const char *name);

#endif
