#include "gl/program.h"

#include "gl/program_cache.h"

#include <string.h>

enum { LOG_SIZE = 400, MOST_SHADERS = 2 };

// Of GL_KHR_parallel_shader_compile, and of the ARB extension of that name.
enum { COMPLETION_STATUS = 0x91B1 };

// In the order of their bits. scripts/shader_build/kernel.py knows them too.
static const char *const DEFINITIONS[] = {"#define HAS_CUTS 0", "#define HAS_TWO_PROFILES 0"};

static cumulus_result report_no_memory(cml_gl *gl, const cml_kernel *kernel) {
    return CML_FAIL(gl->hooks, CUMULUS_ERROR_OUT_OF_MEMORY,
                    "out of memory: the driver cannot create shader %s", kernel->name);
}

static cumulus_result attach(cml_gl *gl, GLuint program, const cml_kernel *kernel,
                             const GLchar *text) {
    static const GLenum STAGES[] = {[CML_SHADER_COMP] = GL_COMPUTE_SHADER,
                                    [CML_SHADER_VERT] = GL_VERTEX_SHADER,
                                    [CML_SHADER_FRAG] = GL_FRAGMENT_SHADER};
    const GLuint shader = gl->call.CreateShader(STAGES[kernel->stage]);
    if (!shader) {
        return report_no_memory(gl, kernel);
    }
    gl->call.ShaderSource(shader, 1, &text, NULL);
    gl->call.CompileShader(shader);
    gl->call.AttachShader(program, shader);
    gl->call.DeleteShader(shader); // it lasts while it is attached
    return CUMULUS_OK;
}

static cumulus_result attach_specialized(cml_gl *gl, GLuint program, const cml_kernel *kernel,
                                         unsigned constants) {
    if (constants == 0) {
        return attach(gl, program, kernel, (const GLchar *)kernel->text);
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
    const cumulus_result result = attach(gl, program, kernel, text);
    cml_release(gl->hooks, text, size);
    return result;
}

static cumulus_result compile(cml_gl *gl, const cml_kernel *kernel, unsigned constants,
                              cml_program *program) {
    program->stage = CML_PROGRAM_COMPILING;
    CML_TRY(attach_specialized(gl, program->name, kernel, constants));
    return kernel->stage == CML_SHADER_FRAG
               ? attach_specialized(gl, program->name, &cml_kernel_core_triangle, 0)
               : CUMULUS_OK;
}

static cumulus_result begin(cml_gl *gl, const cml_kernel *kernel, unsigned constants,
                            cml_program *program) {
    program->name = gl->call.CreateProgram();
    if (!program->name) {
        return report_no_memory(gl, kernel);
    }
    cml_gl_label(gl, GL_PROGRAM, program->name, kernel->name);
    gl->call.ProgramParameteri(program->name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    if (cml_program_cache_load(gl, kernel, constants, program->name)) {
        program->stage = CML_PROGRAM_LOADING;
        return CUMULUS_OK;
    }
    return compile(gl, kernel, constants, program);
}

// The first of a program's shaders for which that status is false, or 0.
static GLuint shader_without(const cml_gl *gl, GLuint program, GLenum status) {
    GLuint shaders[MOST_SHADERS];
    GLsizei count = 0;
    gl->call.GetAttachedShaders(program, MOST_SHADERS, &count, shaders);
    for (GLsizei i = 0; i < count; i++) {
        GLint value = GL_FALSE;
        gl->call.GetShaderiv(shaders[i], status, &value);
        if (!value) {
            return shaders[i];
        }
    }
    return 0;
}

static bool has_status(const cml_gl *gl, GLuint program, GLenum status) {
    GLint value = GL_FALSE;
    gl->call.GetProgramiv(program, status, &value);
    return value;
}

static cumulus_result link(cml_gl *gl, const cml_kernel *kernel, cml_program *program) {
    const GLuint refused = shader_without(gl, program->name, GL_COMPILE_STATUS);
    if (refused) {
        char log[LOG_SIZE] = "";
        gl->call.GetShaderInfoLog(refused, sizeof log, NULL, log);
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_GL_DRIVER, "the driver refused shader %s: %s",
                        kernel->name, log);
    }
    gl->call.LinkProgram(program->name);
    program->stage = CML_PROGRAM_LINKING;
    return CUMULUS_OK;
}

static cumulus_result finish(cml_gl *gl, const cml_kernel *kernel, unsigned constants,
                             cml_program *program) {
    if (has_status(gl, program->name, GL_LINK_STATUS)) {
        program->parameters = gl->call.GetUniformLocation(program->name, "parameters");
        program->stage = CML_PROGRAM_READY;
        return CUMULUS_OK;
    }
    // A driver may refuse its own binary for any reason.
    if (program->stage == CML_PROGRAM_LOADING) {
        return compile(gl, kernel, constants, program);
    }
    char log[LOG_SIZE] = "";
    gl->call.GetProgramInfoLog(program->name, sizeof log, NULL, log);
    return CML_FAIL(gl->hooks, CUMULUS_ERROR_GL_DRIVER, "the driver cannot link shader %s: %s",
                    kernel->name, log);
}

cumulus_result cml_program_advance(cml_gl *gl, const cml_kernel *kernel, unsigned constants,
                                   cml_program *program) {
    cumulus_result result = CUMULUS_OK;
    if (program->stage == CML_PROGRAM_ABSENT) {
        result = begin(gl, kernel, constants, program);
    } else if (program->stage == CML_PROGRAM_COMPILING) {
        result = link(gl, kernel, program);
    } else {
        result = finish(gl, kernel, constants, program);
    }
    if (result != CUMULUS_OK) {
        gl->call.DeleteProgram(program->name);
        *program = (cml_program){0};
    }
    return result;
}

bool cml_program_is_busy(const cml_gl *gl, const cml_program *program) {
    if (!gl->has_parallel_compile || program->stage == CML_PROGRAM_ABSENT) {
        return false;
    }
    return program->stage == CML_PROGRAM_COMPILING
               ? shader_without(gl, program->name, COMPLETION_STATUS) != 0
               : !has_status(gl, program->name, COMPLETION_STATUS);
}
