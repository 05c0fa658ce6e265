#include "sampler_probe.h"

#include <epoxy/gl.h>

static const char *const KERNEL =
    "#version 430\n"
    "layout(local_size_x = 1) in;\n"
    "layout(binding = 0) uniform sampler2D map;\n"
    "layout(std430, binding = 0) buffer block { vec4 points[]; };\n"
    "void main() {\n"
    "    vec4 point = points[gl_WorkGroupID.x];\n"
    "    points[gl_WorkGroupID.x] = textureLod(map, point.xy, point.z);\n"
    "}\n";

void probe_sampler(uint32_t texture, uint32_t sampler, float (*points)[4], int count) {
    const GLsizeiptr size = count * (GLsizeiptr)sizeof *points;
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &KERNEL);
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, size, points, GL_DYNAMIC_READ);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(0, sampler);
    glUseProgram(program);
    glDispatchCompute((GLuint)count, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, size, points);

    glUseProgram(0);
    glBindSampler(0, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
    glDeleteBuffers(1, &buffer);
    glDeleteProgram(program);
}
