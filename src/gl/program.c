#include "gl/program.h"

enum { LOG_SIZE = 400 };

static cumulus_result report_no_memory(cml_gl *gl, const cml_kernel *source) {
    return CML_FAIL(gl->hooks, CUMULUS_ERROR_OUT_OF_MEMORY,
                    "out of memory: the driver cannot create shader %s", source->name);
}

static cumulus_result attach(cml_gl *gl, GLuint program, GLenum stage, const cml_kernel *source) {
    const GLuint shader = gl->call.CreateShader(stage);
    if (!shader) {
        return report_no_memory(gl, source);
    }
    const GLchar *text = (const GLchar *)source->text;
    gl->call.ShaderSource(shader, 1, &text, NULL);
    gl->call.CompileShader(shader);
    GLint is_compiled = GL_FALSE;
    gl->call.GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    char log[LOG_SIZE] = "";
    if (is_compiled) {
        gl->call.AttachShader(program, shader);
    } else {
        gl->call.GetShaderInfoLog(shader, sizeof log, NULL, log);
    }
    gl->call.DeleteShader(shader);
    if (!is_compiled) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_GL_DRIVER, "the driver refused shader %s: %s",
                        source->name, log);
    }
    return CUMULUS_OK;
}

static cumulus_result build(cml_gl *gl, GLuint program, const cml_kernel *kernel) {
    if (kernel->stage == CML_SHADER_COMP) {
        CML_TRY(attach(gl, program, GL_COMPUTE_SHADER, kernel));
    } else {
        CML_TRY(attach(gl, program, GL_FRAGMENT_SHADER, kernel));
        CML_TRY(attach(gl, program, GL_VERTEX_SHADER, &cml_kernel_core_triangle));
    }
    gl->call.LinkProgram(program);
    GLint is_linked = GL_FALSE;
    gl->call.GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[LOG_SIZE] = "";
        gl->call.GetProgramInfoLog(program, sizeof log, NULL, log);
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_GL_DRIVER, "the driver cannot link shader %s: %s",
                        kernel->name, log);
    }
    cml_gl_label(gl, GL_PROGRAM, program, kernel->name);
    return CUMULUS_OK;
}

cumulus_result cml_program_create(cml_gl *gl, const cml_kernel *kernel, cml_program *program) {
    const GLuint made = gl->call.CreateProgram();
    if (!made) {
        return report_no_memory(gl, kernel);
    }
    const cumulus_result result = build(gl, made, kernel);
    if (result == CUMULUS_OK) {
        *program = (cml_program){made, gl->call.GetUniformLocation(made, "parameters")};
    } else {
        gl->call.DeleteProgram(made);
    }
    return result;
}
