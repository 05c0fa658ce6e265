#include "outputs.h"

#include "cleanup.h"

#include <stdio.h>
#include <stdlib.h>

cumulus_pass_desc pass_desc_of_kind(cumulus_pass_kind kind) {
    cumulus_pass_desc desc;
    cumulus_pass_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    return desc;
}

cumulus_pass *add_shadow_pass(int resolution, double range) {
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_SHADOW);
    desc.shadow_resolution = (uint32_t)resolution;
    desc.shadow_range = (float)range;
    return world_add_pass(&desc);
}

cumulus_pass *add_environment_pass(int resolution, int faces_per_frame) {
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_ENVIRONMENT);
    desc.environment_resolution = (uint32_t)resolution;
    desc.faces_per_frame = (uint32_t)faces_per_frame;
    return world_add_pass(&desc);
}

void view_keep_textures(view *camera) {
    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.keep_textures = 1;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
}

cumulus_frame frame_at(vector eye, double time) {
    cumulus_frame frame;
    cumulus_frame_init(&frame, sizeof frame);
    matrix_store(matrix_translation(vector_scale(eye, -1)), frame.view);
    frame.time = time;
    return frame;
}

cumulus_pass_outputs outputs_of(const cumulus_pass *pass) {
    cumulus_pass_outputs outputs;
    cumulus_pass_outputs_init(&outputs, sizeof outputs);
    assert_ok(cumulus_pass_get_outputs(pass, &outputs));
    return outputs;
}

cumulus_pass_outputs render_outputs(cumulus_pass *pass, cumulus_frame frame) {
    assert_ok(cumulus_render(pass, &frame));
    return outputs_of(pass);
}

picture read_texture(GLenum kind, GLuint texture, int level) {
    const GLenum whole =
        kind >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && kind <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z
            ? GL_TEXTURE_CUBE_MAP
            : kind;
    GLint size[3];
    glBindTexture(whole, texture);
    glGetTexLevelParameteriv(kind, level, GL_TEXTURE_WIDTH, &size[0]);
    glGetTexLevelParameteriv(kind, level, GL_TEXTURE_HEIGHT, &size[1]);
    glGetTexLevelParameteriv(kind, level, GL_TEXTURE_DEPTH, &size[2]);
    const picture image = picture_create(size[0], size[1] * size[2]);
    glGetTexImage(kind, level, GL_RGBA, GL_FLOAT, image.rgba);
    glBindTexture(whole, 0);
    return image;
}

static void destroy_query(void *query) {
    cumulus_query_destroy(query);
}

cumulus_query *add_query(void) {
    cumulus_query *query = NULL;
    assert_ok(cumulus_query_create(world(), &query));
    cleanup_add(destroy_query, query);
    return query;
}

cumulus_answers answers_of(cumulus_query *query) {
    cumulus_answers answers;
    cumulus_answers_init(&answers, sizeof answers);
    assert_ok(cumulus_query_read(query, &answers));
    return answers;
}

cumulus_answers ask_and_wait(cumulus_query *query, const vector *points, const vector *ends,
                             int count) {
    _Static_assert(sizeof(vector) == 3 * sizeof(double), "vectors are packed doubles");
    assert_ok(cumulus_query_ask(query, (const double *)points, (const double *)ends, count));
    glFinish();
    const cumulus_answers answers = answers_of(query);
    ck_assert_int_eq(answers.count, count);
    return answers;
}

typedef struct host_shader {
    GLuint program;
    GLuint vertex_array;
} host_shader;

static void delete_shader(void *resource) {
    const host_shader *shader = resource;
    glUseProgram(0);
    glDeleteProgram(shader->program);
    glDeleteVertexArrays(1, &shader->vertex_array);
}

/* The library's, or else the copy that CUMULUS_TEST_GLSL names. */
static const char *host_glsl(void) {
    enum { MOST_BYTES = 1 << 16 };
    const char *path = getenv("CUMULUS_TEST_GLSL");
    if (path == NULL) {
        return cumulus_glsl();
    }
    char *text = scratch(MOST_BYTES, 1);
    FILE *stream = fopen(path, "rb");
    ck_assert_ptr_nonnull(stream);
    const size_t size = fread(text, 1, MOST_BYTES - 1, stream);
    fclose(stream);
    ck_assert_uint_gt(size, 0);
    return text;
}

static void attach_stage(GLuint program, GLenum stage, const char *text) {
    const GLuint shader = glCreateShader(stage);
    const char *pieces[] = {"#version 330 core\n", host_glsl(), "out vec4 colour;\n", text};
    glShaderSource(shader, 4, pieces, NULL);
    glCompileShader(shader);
    char log[1024] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    ck_assert_str_eq(log, "");
}

GLuint use_host_shader(const char *fragment) {
    host_shader *shader = scratch(1, sizeof *shader);
    shader->program = glCreateProgram();
    glGenVertexArrays(1, &shader->vertex_array);
    cleanup_add(delete_shader, shader);
    attach_stage(shader->program, GL_VERTEX_SHADER,
                 "uniform vec3 corners[3];"
                 "void main() { gl_Position = vec4(corners[gl_VertexID], 1.0); }");
    attach_stage(shader->program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(shader->program);
    glUseProgram(shader->program);
    glBindVertexArray(shader->vertex_array);
    return shader->program;
}

void set_sampler(GLuint program, const char *name, int unit, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind, texture);
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(glGetUniformLocation(program, name), unit);
}

void draw_triangle(GLuint program, vector first, vector second, vector third) {
    const vector corners[] = {first, second, third};
    float values[3][3];
    for (int i = 0; i < 3; ++i) {
        values[i][0] = (float)corners[i].x;
        values[i][1] = (float)corners[i].y;
        values[i][2] = (float)corners[i].z;
    }
    glUniform3fv(glGetUniformLocation(program, "corners"), 3, values[0]);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void draw_all_over(GLuint program) {
    draw_triangle(program, (vector){-1, -1, 0}, (vector){3, -1, 0}, (vector){-1, 3, 0});
}
