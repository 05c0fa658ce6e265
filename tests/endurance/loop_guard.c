#include "loop_guard.h"

#include "support/cleanup.h"
#include "support/shader_text.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The last that OpenGL 4.3 promises, which the library does not use. */
enum { REPORT_SLOT = 7 };
enum { MAX_ITERATIONS = 40000 };

static const char GUARD[] =
    "layout(std430, binding = %d) writeonly buffer guard_report { ivec3 guard_place; };\n"
    "int guard_iterations = 0;\n"
    "bool guard_trips(int file, int line) {\n"
    "    if (++guard_iterations == %d) { guard_place = ivec3(%d, file, line); }\n"
    "    return guard_iterations >= %d;\n"
    "}\n";
static const char AFTER_HEAD[] = "%.*s if (guard_trips(%d, __LINE__)) break; else";

/* A report identifies its kernel by the length of the source. The library's sources are static, and
 * each ends with the names of its files. */
enum { MAX_KERNELS = 256 };
static const char *kernels[MAX_KERNELS];
static GLuint report;

static void delete_report(void *name) {
    glDeleteBuffers(1, name);
}

void loop_guard_start(void) {
    glGenBuffers(1, &report);
    cleanup_add(delete_report, &report);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, REPORT_SLOT, report);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(GLint[4]), (GLint[4]){0}, GL_DYNAMIC_READ);
}

static void remember(const char *text) {
    int index = 0;
    while (kernels[index] != NULL && kernels[index] != text) {
        ck_assert_int_lt(++index, MAX_KERNELS);
    }
    kernels[index] = text;
}

/* Just after the next loop's head, or NULL. */
static const char *next_head_end(const char *text) {
    const char *counted = strstr(text, " for (");
    const char *open = strstr(text, " while (");
    const char *at = counted == NULL || (open != NULL && open < counted) ? open : counted;
    if (at == NULL) {
        return NULL;
    }
    at = strchr(at, '(') + 1;
    for (int depth = 1; depth > 0 && *at != '\0'; ++at) {
        depth += (*at == '(') - (*at == ')');
    }
    return at;
}

void loop_guard_set_source(GLuint shader, const char *text) {
    GLint stage = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
    if (stage != GL_COMPUTE_SHADER) {
        glShaderSource(shader, 1, &text, NULL);
        return;
    }
    remember(text);
    const size_t size = sizeof GUARD + 4 * strlen(text);
    char *made = malloc(size);
    ck_assert_ptr_nonnull(made);
    const char *rest = strchr(text, '\n') + 1;
    size_t used = (size_t)snprintf(made, size, "%.*s", (int)(rest - text), text);
    used += (size_t)snprintf(made + used, size - used, GUARD, REPORT_SLOT, MAX_ITERATIONS,
                             (int)strlen(text), MAX_ITERATIONS);
    for (const char *end = next_head_end(rest); end != NULL; end = next_head_end(rest)) {
        used += (size_t)snprintf(made + used, size - used, AFTER_HEAD, (int)(end - rest), rest,
                                 shader_file_at(text, end));
        rest = end;
    }
    snprintf(made + used, size - used, "%s", rest);
    glShaderSource(shader, 1, (const GLchar *[]){made}, NULL);
    free(made);
}

const char *loop_guard_finding(void) {
    GLint place[3];
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_COPY_READ_BUFFER, report);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, sizeof place, place);
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
    static char finding[256];
    for (int i = 0; i < MAX_KERNELS && kernels[i] != NULL; ++i) {
        if (place[0] != 0 && strlen(kernels[i]) == (size_t)place[0]) {
            char names[2][SHADER_NAME_SIZE];
            snprintf(finding, sizeof finding, "%s ran away in the loop at %s:%d",
                     shader_file_name(kernels[i], 0, names[0]),
                     shader_file_name(kernels[i], place[1], names[1]), place[2]);
            return finding;
        }
    }
    return NULL;
}
