#include "gl/program.h"

#include <string.h>

enum { LOG_SIZE = 400 };

// In the order of their bits. scripts/shader_build/kernel.py knows them too.
static const char *const DEFINITIONS[] = {"#define HAS_CUTS 0", "#define HAS_TWO_PROFILES 0",
                                          "#define IS_ON_GLOBE 0"};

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

static cumulus_result create(cml_gl *gl, const cml_kernel *kernel, cml_program *program) {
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

unsigned cml_program_constants(const cml_kernel *kernel) {
    unsigned constants = 0;
    for (unsigned bit = 0; bit < CML_COUNT(DEFINITIONS); bit++) {
        constants |= strstr((const char *)kernel->text, DEFINITIONS[bit]) ? 1U << bit : 0U;
    }
    return constants;
}

cumulus_result cml_program_create(cml_gl *gl, const cml_kernel *kernel, unsigned constants,
                                  cml_program *program) {
    if (constants == 0) {
        return create(gl, kernel, program);
    }
    const size_t size = strlen((const char *)kernel->text) + 1;
    char *text = cml_allocate(gl->hooks, size, "the text of a shader");
    if (!text) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    memcpy(text, kernel->text, size);
    for (unsigned bit = 0; bit < CML_COUNT(DEFINITIONS); bit++) {
        if (constants & 1U << bit) {
            strstr(text, DEFINITIONS[bit])[strlen(DEFINITIONS[bit]) - 1] = '1';
        }
    }
    cml_kernel specialized = *kernel;
    specialized.text = (const unsigned char *)text;
    const cumulus_result result = create(gl, &specialized, program);
    cml_release(gl->hooks, text, size);
    return result;
}
