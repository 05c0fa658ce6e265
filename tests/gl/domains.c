#include "domains.h"

#include "findings.h"
#include "support/cleanup.h"
#include "support/runner.h"
#include "support/shader_text.h"

#include <ctype.h>
#include <epoxy/gl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* The last binding point is not one of the library's. */
enum { SLOT = 7, PLACES = 61, LINES_IN_FILE = 10000 };

static const char *const CHECKED[] = {"pow(",       "sqrt(",  "inversesqrt(", "log(",
                                      "log2(",      "asin(",  "acos(",        "atan(",
                                      "normalize(", "clamp(", "smoothstep(",  "texelFetch("};

/* An invocation keeps the first place at which a check failed. A NaN fails them all. */
static const char PRELUDE[] =
    "layout(binding = 7, std430) buffer fault_block { int fault_places[61]; };\n"
    "int first_fault = 0;\n"
    "#define NEEDS(condition, value) "
    "{ first_fault = first_fault == 0 && !(condition) ? at : first_fault; return value; }\n"
    "#define WIDE(T, FOUR) vec4 widened(T x) { return vec4(FOUR); }\n"
    "WIDE(float, x) WIDE(vec2, x.xyxy) WIDE(vec3, x.xyzx) WIDE(vec4, x)\n"
    "WIDE(int, x) WIDE(ivec2, x.xyxy) WIDE(ivec3, x.xyzx)\n"
    "#define BELOW(a, b) all(lessThan(widened(a), widened(b)))\n"
    "#define UP_TO(a, b) all(lessThanEqual(widened(a), widened(b)))\n"
    "#define CLAMP(T, E) "
    "T checked_clamp(int at, T x, E a, E b) NEEDS(UP_TO(a, b), clamp(x, a, b))\n"
    "#define EDGED(T, E) CLAMP(T, E) "
    "T checked_smoothstep(int at, E a, E b, T x) NEEDS(BELOW(a, b), smoothstep(a, b, x))\n"
    "#define FLOATS(T) EDGED(T, T) "
    "T checked_pow(int at, T x, T y) "
    "NEEDS(BELOW(0.0, x) || (UP_TO(0.0, x) && BELOW(0.0, y)), pow(x, y)) "
    "T checked_sqrt(int at, T x) NEEDS(UP_TO(0.0, x) && BELOW(x, 3e38), sqrt(x)) "
    "T checked_inversesqrt(int at, T x) NEEDS(BELOW(0.0, x), inversesqrt(x)) "
    "T checked_log(int at, T x) NEEDS(BELOW(0.0, x), log(x)) "
    "T checked_log2(int at, T x) NEEDS(BELOW(0.0, x), log2(x)) "
    "T checked_asin(int at, T x) NEEDS(UP_TO(abs(x), 1.0), asin(x)) "
    "T checked_acos(int at, T x) NEEDS(UP_TO(abs(x), 1.0), acos(x)) "
    "T checked_atan(int at, T x) NEEDS(UP_TO(0.0, abs(x)), atan(x)) "
    "T checked_atan(int at, T y, T x) NEEDS(BELOW(0.0, abs(x) + abs(y)), atan(y, x)) "
    "T checked_normalize(int at, T x) NEEDS(dot(x, x) > 0.0, normalize(x))\n"
    "FLOATS(float) FLOATS(vec2) FLOATS(vec3) FLOATS(vec4)\n"
    "EDGED(vec2, float) EDGED(vec3, float) EDGED(vec4, float)\n"
    "CLAMP(int, int) CLAMP(ivec2, ivec2) CLAMP(ivec3, ivec3) CLAMP(ivec2, int) CLAMP(ivec3, int)\n"
    "#define FETCH(R, S, T, SIZE) R checked_texelFetch(int at, S map, T texel, int level) "
    "NEEDS(UP_TO(0, texel) && BELOW(texel, SIZE), texelFetch(map, texel, level))\n"
    "FETCH(vec4, sampler2D, ivec2, textureSize(map, 0))\n"
    "FETCH(vec4, sampler2DArray, ivec3, textureSize(map, 0))\n"
    "FETCH(vec4, sampler2DMS, ivec2, textureSize(map))\n"
    "FETCH(vec4, sampler3D, ivec3, textureSize(map, 0))\n"
    "FETCH(uvec4, usampler3D, ivec3, textureSize(map, 0))\n"
    "#define main checked_main\n";

static const char EPILOGUE[] = "\n#undef main\n"
                               "void main() {\n"
                               "    checked_main();\n"
                               "    if (first_fault != 0) {\n"
                               "        fault_places[first_fault % 61] = first_fault;\n"
                               "    }\n"
                               "}\n";

static GLuint report;

static void delete_report(void *name) {
    glDeleteBuffers(1, name);
}

void domains_start(void) {
    glCreateBuffers(1, &report);
    cleanup_add(delete_report, &report);
    glNamedBufferData(report, sizeof(GLint[PLACES]), (GLint[PLACES]){0}, GL_DYNAMIC_READ);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, SLOT, report);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* NULL unless a call of one of them starts here. */
static const char *checked_call(const char *at) {
    for (int i = 0; i < COUNT(CHECKED) && !isalnum((unsigned char)at[-1]) && at[-1] != '_'; ++i) {
        if (starts_with(at, CHECKED[i])) {
            return CHECKED[i];
        }
    }
    return NULL;
}

const char *domains_instrument(const char *source) {
    const size_t size = sizeof PRELUDE + 5 * strlen(source) + sizeof EPILOGUE;
    char *made = scratch(size, 1);
    const char *at = strchr(source, '\n') + 1;
    size_t used = (size_t)snprintf(made, size, "%.*s%s", (int)(at - source), source, PRELUDE);
    bool is_constant = false;
    while (*at != '\0') {
        /* A constant can call only the built-in functions themselves. */
        is_constant = at[-1] == '\n' ? starts_with(at, "const ") : is_constant;
        const char *call = is_constant ? NULL : checked_call(at);
        if (call != NULL) {
            used += (size_t)snprintf(made + used, size - used, "checked_%s%d + __LINE__, ", call,
                                     shader_file_at(source, at) * LINES_IN_FILE);
            at += strlen(call);
        } else {
            made[used++] = *at++;
        }
    }
    snprintf(made + used, size - used, "%s", EPILOGUE);
    return made;
}

void domains_collect(const char *source) {
    GLint places[PLACES];
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(report, 0, sizeof places, places);
    glNamedBufferSubData(report, 0, sizeof places, (GLint[PLACES]){0});
    for (int i = 0; i < PLACES; ++i) {
        if (places[i] != 0) {
            char file[SHADER_NAME_SIZE];
            shader_file_name(source, places[i] / LINES_IN_FILE, file);
            findings_add("%s:%d has an undefined result", file, places[i] % LINES_IN_FILE);
        }
    }
}
