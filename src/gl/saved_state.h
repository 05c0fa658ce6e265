// The host's bindings that the current call has replaced, and ours that are in their place. Only
// gl/state.c reads it.
#ifndef CML_GL_SAVED_STATE_H
#define CML_GL_SAVED_STATE_H

#include <glad.h>

#include <stdbool.h>

// The build refuses a shader that needs more.
enum { CML_TEXTURE_UNITS = 16, CML_IMAGE_UNITS = 8, CML_BUFFER_SLOTS = 8 };
// The targets that a framebuffer's textures can have.
enum { CML_TEXTURE_KINDS = 10 };

typedef struct cml_saved_name {
    bool is_saved;
    GLint name;
} cml_saved_name;

typedef struct cml_saved_bias {
    bool is_saved;
    GLfloat bias;
} cml_saved_bias;

typedef struct cml_saved_image {
    bool is_saved;
    GLint name, level, layered, layer, access, format;
} cml_saved_image;

typedef struct cml_saved_range {
    bool is_saved;
    GLint name;
    GLint64 start, size;
} cml_saved_range;

// Each is 0 where it is not known, so the first use of a binding point always sets it.
typedef struct cml_bound_state {
    GLuint program;
    GLuint draw_framebuffer;
    GLuint textures[CML_TEXTURE_UNITS];
    GLuint samplers[CML_TEXTURE_UNITS];
    GLuint images[CML_IMAGE_UNITS]; // at level 0
    GLuint buffers[2][CML_BUFFER_SLOTS];
} cml_bound_state;

typedef struct cml_saved_state {
    cml_bound_state ours;
    cml_saved_name program;
    bool is_keeping_program;
    cml_saved_name active_unit;
    GLenum our_active_unit; // GL_TEXTURE0 and so on, or GL_NONE until we choose one
    cml_saved_name textures[CML_TEXTURE_UNITS][CML_TEXTURE_KINDS];
    cml_saved_name samplers[CML_TEXTURE_UNITS];
    cml_saved_bias lod_biases[CML_TEXTURE_UNITS];
    cml_saved_image images[CML_IMAGE_UNITS];
    cml_saved_name buffers[2]; // uniform, storage
    cml_saved_range ranges[2][CML_BUFFER_SLOTS];
    cml_saved_name copy_buffer;
    cml_saved_name draw_framebuffer;
} cml_saved_state;

#endif
