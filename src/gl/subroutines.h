// The host's choices for its subroutine uniforms, which GL forgets whenever the program changes.
#ifndef CML_GL_SUBROUTINES_H
#define CML_GL_SUBROUTINES_H

#include <glad.h>

#include <stdbool.h>

// The second is GL_MAX_SUBROUTINE_UNIFORM_LOCATIONS on every driver we know.
enum { CML_SHADER_STAGES = 6, CML_SUBROUTINE_LOCATIONS = 1024 };

typedef struct cml_subroutines {
    // The driver will not name a pipeline's compute program, so that stage's choices are not kept.
    bool refuses_compute_query;
    GLint counts[CML_SHADER_STAGES];
    GLuint choices[CML_SHADER_STAGES][CML_SUBROUTINE_LOCATIONS];
} cml_subroutines;

// Of the current `program` or, if that is 0, of the bound pipeline.
void cml_subroutines_save(const GladGLContext *call, GLuint program, cml_subroutines *saved);
// The same program or pipeline must be in use again.
void cml_subroutines_restore(const GladGLContext *call, const cml_subroutines *saved);

#endif
