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

static GLuint program_in_pipeline(const GladGLContext *call, GLuint pipeline, GLenum stage,
                                  cml_subroutines *saved) {
    const GLint no_answer = -1;
    GLint program = no_answer;
    if (stage != GL_COMPUTE_SHADER || !saved->refuses_compute_query) {
        call->GetProgramPipelineiv(pipeline, stage, &program);
    }
    if (program == no_answer) {
        saved->refuses_compute_query = true;
        return 0;
    }
    return (GLuint)program;
}

void cml_subroutines_save(const GladGLContext *call, GLuint program, cml_subroutines *saved) {
    GLint pipeline = 0;
    if (!program) {
        call->GetIntegerv(GL_PROGRAM_PIPELINE_BINDING, &pipeline);
    }
    for (int stage = 0; stage < CML_SHADER_STAGES; stage++) {
        const GLuint owner =
            pipeline ? program_in_pipeline(call, (GLuint)pipeline, STAGES[stage], saved) : program;
        saved->counts[stage] = location_count(call, owner, STAGES[stage]);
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
