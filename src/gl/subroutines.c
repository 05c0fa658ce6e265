#include "gl/subroutines.h"

static const GLenum STAGES[CML_SHADER_STAGES] = {
    GL_VERTEX_SHADER,   GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER,
    GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER,     GL_COMPUTE_SHADER,
};

static GLint location_count(const GladGLContext *call, GLuint program, GLenum stage) {
    GLint is_linked = GL_FALSE;
    if (program) {
        call->GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    }
    GLint count = 0;
    if (is_linked) {
        call->GetProgramStageiv(program, stage, GL_ACTIVE_SUBROUTINE_UNIFORMS, &count);
    }
    // Mesa raises an error if asked this of a stage that the program lacks.
    if (count > 0) {
        call->GetProgramStageiv(program, stage, GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS, &count);
    }
    return count <= CML_SUBROUTINE_LOCATIONS ? count : 0;
}

void cml_subroutines_save(const GladGLContext *call, GLuint program, cml_subroutines *saved) {
    GLint pipeline = 0;
    if (!program) {
        call->GetIntegerv(GL_PROGRAM_PIPELINE_BINDING, &pipeline);
    }
    for (int stage = 0; stage < CML_SHADER_STAGES; stage++) {
        GLint owner = (GLint)program;
        if (pipeline) {
            call->GetProgramPipelineiv((GLuint)pipeline, STAGES[stage], &owner);
        }
        saved->counts[stage] = location_count(call, (GLuint)owner, STAGES[stage]);
        for (GLint location = 0; location < saved->counts[stage]; location++) {
            call->GetUniformSubroutineuiv(STAGES[stage], location,
                                          &saved->choices[stage][location]);
        }
    }
}

void cml_subroutines_restore(const GladGLContext *call, const cml_subroutines *saved) {
    for (int stage = 0; stage < CML_SHADER_STAGES; stage++) {
        if (saved->counts[stage] > 0) {
            call->UniformSubroutinesuiv(STAGES[stage], saved->counts[stage], saved->choices[stage]);
        }
    }
}
