#include "hazards.h"

#include "bound.h"
#include "findings.h"
#include "support/runner.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAMES = 4096 };

typedef struct history {
    GLbitfield missing; /* since a shader last wrote it */
    char writer[NAME_SIZE];
    char reader[NAME_SIZE]; /* empty unless a store could overtake its read */
} history;

static history textures[MOST_NAMES];
static history buffers[MOST_NAMES];

/* Kernels that need no barrier between them: they write different texels, or only by atomics whose
 * order does not matter. */
static const char *const INDEPENDENT[][2] = {
    {"billboard/bake.comp", "billboard/bake.comp"},
    {"edit/tiles.comp", "edit/tiles.comp"},
    {"field/mesh_crossings.comp", "field/mesh_nearest.comp"},
    {"field/mesh_nearest.comp", "field/mesh_crossings.comp"},
    {"field/shape_profile.comp", "field/shape_profile.comp"},
    {"weather/cascade.comp", "weather/cascade.comp"},
};

static const GLbitfield BITS[RESOURCE_KINDS] = {
    [SAMPLER] = GL_TEXTURE_FETCH_BARRIER_BIT,
    [IMAGE] = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT,
    [UNIFORM_BLOCK] = GL_UNIFORM_BARRIER_BIT,
    [STORAGE_BLOCK] = GL_SHADER_STORAGE_BARRIER_BIT,
};

static history *history_of(GLenum kind, GLuint object) {
    ck_assert_uint_lt(object, MOST_NAMES);
    return kind == GL_TEXTURE ? &textures[object] : &buffers[object];
}

void hazards_forget(GLenum kind, GLuint object) {
    *history_of(kind, object) = (history){0};
}

void hazards_forget_all(void) {
    memset(textures, 0, sizeof textures);
    memset(buffers, 0, sizeof buffers);
}

void hazards_barrier(GLbitfield bits) {
    for (int name = 0; name < MOST_NAMES; ++name) {
        textures[name].missing &= ~bits;
        buffers[name].missing &= ~bits;
        if (bits & BITS[IMAGE]) {
            textures[name].reader[0] = '\0';
        }
        if (bits & BITS[STORAGE_BLOCK]) {
            buffers[name].reader[0] = '\0';
        }
    }
}

static bool are_independent(const char *earlier, const char *later) {
    for (int i = 0; i < COUNT(INDEPENDENT); ++i) {
        if (strcmp(earlier, INDEPENDENT[i][0]) == 0 && strcmp(later, INDEPENDENT[i][1]) == 0) {
            return true;
        }
    }
    return false;
}

static void require(const history *past, GLbitfield bits, const char *user) {
    if ((past->missing & bits) != 0 && !are_independent(past->writer, user)) {
        findings_add("%s lacks barrier 0x%x after %s", user, past->missing & bits, past->writer);
    }
}

static void check_use(const history *past, const resource *used, const char *user) {
    require(past, BITS[used->kind], user);
    if (used->is_written && past->reader[0] != '\0') {
        findings_add("%s may overwrite %s while %s reads it", user, used->name, past->reader);
    }
}

static void note_use(history *past, const resource *used, const char *user) {
    if (used->is_written) {
        past->missing = GL_ALL_BARRIER_BITS;
    }
    snprintf(used->is_written ? past->writer : past->reader, NAME_SIZE, "%s", user);
}

void hazards_run(const reflection *uses) {
    history *pasts[MOST_RESOURCES] = {0};
    for (int i = 0; i < uses->count; ++i) {
        const resource *used = &uses->resources[i];
        const GLuint object = bound_for(uses, used);
        const GLenum kind = used->kind == SAMPLER || used->kind == IMAGE ? GL_TEXTURE : GL_BUFFER;
        pasts[i] = object != 0 ? history_of(kind, object) : NULL;
        if (pasts[i] != NULL) {
            check_use(pasts[i], used, uses->name);
        }
    }
    for (int i = 0; i < uses->count; ++i) {
        if (pasts[i] == NULL) {
            continue;
        }
        const resource *used = &uses->resources[i];
        note_use(pasts[i], used, uses->name);
        for (int j = 0; j < uses->count && used->is_written; ++j) {
            if (pasts[j] == pasts[i] && uses->resources[j].kind == SAMPLER) {
                findings_add("%s samples %s as it writes it", uses->name, used->name);
            }
        }
    }
}

void hazards_transfer(GLenum kind, GLuint object, const char *call) {
    history *past = history_of(kind, object);
    require(past, kind == GL_TEXTURE ? GL_TEXTURE_UPDATE_BARRIER_BIT : GL_BUFFER_UPDATE_BARRIER_BIT,
            call);
}

void hazards_hand_to_host(GLuint texture) {
    history *past = history_of(GL_TEXTURE, texture);
    require(past,
            BITS[SAMPLER] | BITS[IMAGE] | GL_TEXTURE_UPDATE_BARRIER_BIT |
                GL_FRAMEBUFFER_BARRIER_BIT,
            "the host");
    snprintf(past->reader, NAME_SIZE, "the host");
}
