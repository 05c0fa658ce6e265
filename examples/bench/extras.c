#include "extras.h"

#include "brush.h"
#include "complain.h"

#include <math.h>
#include <strings.h>

const char *const EXTRA_NAMES[EXTRA_COUNT] = {"shadow",  "environment", "textures",
                                              "queries", "samples",     "motion"};

enum { SAMPLES = 4 };
static const double SEGMENT_M = 20000.0;

bool extras_choose(const char *name, bool chosen[EXTRA_COUNT]) {
    for (int kind = 0; kind < EXTRA_COUNT; ++kind) {
        if (strcasecmp(name, EXTRA_NAMES[kind]) == 0) {
            chosen[kind] = true;
            return true;
        }
    }
    return COMPLAIN(
        "--with is '%s'; it must be shadow, environment, textures, queries, samples or motion",
        name);
}

static bool make_multisampled(target *canvas, const target *model) {
    *canvas = (target){.width = model->width, .height = model->height};
    GLuint *textures[] = {&canvas->colour_texture, &canvas->depth_texture};
    glGenFramebuffers(1, &canvas->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    for (int i = 0; i < 2; ++i) {
        glGenTextures(1, textures[i]);
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, *textures[i]);
        glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, SAMPLES,
                                  i ? GL_DEPTH_COMPONENT32F : GL_RGBA16F, canvas->width,
                                  canvas->height, GL_TRUE);
        glFramebufferTexture(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                             *textures[i], 0);
    }
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           COMPLAIN("the driver cannot make a framebuffer with %d samples", SAMPLES);
}

/* From the scene's camera, on a spiral that covers the sphere evenly. */
static void aim_segments(extras *added, const double position[3]) {
    const double golden_angle = 2.39996323;
    for (int i = 0; i < SEGMENTS; ++i) {
        const double rise = 1.0 - (2 * i + 1.0) / SEGMENTS;
        const double level = sqrt(1.0 - rise * rise);
        const double way[3] = {level * cos(golden_angle * i), rise, level * sin(golden_angle * i)};
        for (int axis = 0; axis < 3; ++axis) {
            added->points[i][axis] = position[axis];
            added->ends[i][axis] = position[axis] + SEGMENT_M * way[axis];
        }
    }
}

bool extras_add(extras *added, stage *set, const bool chosen[EXTRA_COUNT]) {
    set->pass_desc.keep_textures = chosen[EXTRA_TEXTURES];
    added->writes_motion = chosen[EXTRA_MOTION];
    aim_segments(added, set->view.position);
    for (int kind = EXTRA_SHADOW; kind <= EXTRA_ENVIRONMENT; ++kind) {
        cumulus_pass_desc desc = set->pass_desc;
        desc.kind = kind == EXTRA_SHADOW ? CUMULUS_PASS_SHADOW : CUMULUS_PASS_ENVIRONMENT;
        if (chosen[kind] &&
            !stage_check(set, cumulus_pass_create(set->context, &desc, &added->maps[kind]))) {
            return false;
        }
    }
    return (!chosen[EXTRA_QUERIES] ||
            stage_check(set, cumulus_query_create(set->context, &added->query))) &&
           (!chosen[EXTRA_SAMPLES] || make_multisampled(&added->multisampled, &set->canvas));
}

void extras_remove(extras *added) {
    target_destroy(&added->multisampled);
}

void extras_begin_frame(const extras *added, cumulus_frame *frame) {
    frame->write_motion = added->writes_motion;
    if (added->multisampled.framebuffer) {
        target_clear(&added->multisampled, (const float[]){0, 0, 0}, 1.0f);
        frame->framebuffer = added->multisampled.framebuffer;
        frame->depth_texture = added->multisampled.depth_texture;
    }
}

cumulus_result extras_render(const extras *added, cumulus_pass *pass, const cumulus_frame *frame) {
    cumulus_result result = added->painted ? brush_paint(added->painted, frame->time) : CUMULUS_OK;
    for (int kind = EXTRA_SHADOW; kind <= EXTRA_ENVIRONMENT && result == CUMULUS_OK; ++kind) {
        result = added->maps[kind] ? cumulus_render(added->maps[kind], frame) : CUMULUS_OK;
    }
    result = result == CUMULUS_OK ? cumulus_render(pass, frame) : result;
    if (result != CUMULUS_OK || !added->query) {
        return result;
    }
    cumulus_answers answers;
    cumulus_answers_init(&answers, sizeof answers);
    result = cumulus_query_read(added->query, &answers);
    return result == CUMULUS_OK
               ? cumulus_query_ask(added->query, added->points[0], added->ends[0], SEGMENTS)
               : result;
}
