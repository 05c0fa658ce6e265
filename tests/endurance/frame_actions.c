/* Actions that set up frames, draw them, and judge all that reaches the host. */
#include "fuzzer.h"

#include "camera.h"
#include "fields.h"
#include "support/attachments.h"
#include "support/outputs.h"
#include "support/random.h"
#include "support/runner.h"

#include <math.h>

cumulus_result fuzz_pass(fuzzer *self) {
    const int kind = fuzzer_choose(self, 2) ? CUMULUS_PASS_VIEW : 1 + fuzzer_choose(self, 2);
    cumulus_pass_desc desc = pass_desc_of_kind(kind);
    desc.quality = fuzzer_choose(self, CUMULUS_QUALITY_PATH_TRACED + 1);
    desc.keep_textures = fuzzer_choose(self, 2);
    desc.shadow_resolution = 16;
    desc.environment_resolution = 4;
    make_extreme(&self->seed, PASS_FIELDS, &desc);
    return SET_OR_CREATE(pass, self->passes[kind], &desc);
}

cumulus_result fuzz_origin(fuzzer *self) {
    double origin[3] = {self->home[0], self->home[1], self->home[2]};
    fuzzer_perturb(self, origin, 3, -1e12, 1e12);
    return cumulus_context_set_origin(self->context, origin);
}

static matrix any_projection(fuzzer *self) {
    const bool is_orthographic = fuzzer_choose(self, 4) == 0;
    double lens[3] = {0.7, 0.1, 1e5}; /* the angle of view, and the near and far planes */
    fuzzer_perturb(self, lens, 3, 1e-9, 1e9);
    if (is_orthographic) {
        const vector scale = {2e-3 / lens[0], 3e-3 / lens[0], -2 / lens[2]};
        return matrix_multiply(matrix_translation((vector){0, 0, -1}), matrix_scaling(scale));
    }
    matrix projection;
    camera_perspective(fmin(lens[0], PI - 1e-6), 1.5, lens[1], lens[2], projection.elements);
    return projection;
}

cumulus_result fuzz_camera(fuzzer *self) {
    const double time = self->frame.time;
    double eye[3] = {0, 20, fuzzer_choose(self, 3) == 0 ? 1 : 600};
    fuzzer_perturb(self, eye, 3, -1e9, 1e9);
    self->frame = fuzzer_frame(self, (vector){eye[0], eye[1], eye[2]});
    self->frame.time = fabs(time) < 1e12 ? time : 0;
    matrix_store(any_projection(self), self->frame.projection);
    return CUMULUS_OK;
}

cumulus_result fuzz_frame(fuzzer *self) {
    fuzz_camera(self);
    make_extreme(&self->seed, FRAME_FIELDS, &self->frame);
    return CUMULUS_OK;
}

/* In a colour texture, which clamps nothing. */
cumulus_result fuzz_depth(fuzzer *self) {
    double levels[3] = {1, 0.99985, 0.5};
    fuzzer_perturb(self, levels, 3, 0, 1);
    float depths[FUZZER_WIDTH * FUZZER_HEIGHT];
    for (int i = 0; i < COUNT(depths); ++i) {
        depths[i] = (float)levels[random_below(&self->seed, 3)];
    }
    glBindTexture(GL_TEXTURE_2D, self->depth_texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, FUZZER_WIDTH, FUZZER_HEIGHT, GL_RED, GL_FLOAT, depths);
    return CUMULUS_OK;
}

cumulus_result begin_frame(fuzzer *self) {
    return cumulus_context_begin_frame(self->context);
}

static void assert_finite_picture(const char *name, picture image, double least) {
    assert_finite(name, image.rgba, 4 * image.width * image.height, least);
}

static void assert_finite_texture(const char *name, GLenum kind, GLuint texture, double least) {
    if (texture != 0) {
        assert_finite_picture(name, read_texture(kind, texture, 0), least);
    }
}

static void assert_finite_outputs(const cumulus_pass *pass) {
    const cumulus_pass_outputs outputs = outputs_of(pass);
    assert_finite_texture("colour_texture", GL_TEXTURE_2D, outputs.colour_texture, 0);
    assert_finite_texture("depth_texture", GL_TEXTURE_2D_ARRAY, outputs.depth_texture, -INFINITY);
    assert_finite_texture("haze_texture", GL_TEXTURE_3D, outputs.haze_texture, 0);
    assert_finite_texture("shadow_texture", GL_TEXTURE_2D, outputs.shadow_texture, 0);
    assert_finite_texture("motion_texture", GL_TEXTURE_2D, outputs.motion_texture, -INFINITY);
    assert_finite_texture("device_depth_texture", GL_TEXTURE_2D, outputs.device_depth_texture, 0);
    for (GLenum face = 0; face < 6; ++face) {
        assert_finite_texture("environment_texture", GL_TEXTURE_CUBE_MAP_POSITIVE_X + face,
                              outputs.environment_texture, 0);
    }
    assert_finite("ambient", outputs.ambient, COUNT(outputs.ambient), -INFINITY);
    for (int i = 0; i < COUNT(outputs.shadow_from_world); ++i) {
        ck_assert(isfinite(outputs.shadow_from_world[i]));
    }
}

cumulus_result draw_picture(fuzzer *self) {
    const int kind = fuzzer_choose(self, 2) ? 0 : fuzzer_choose(self, COUNT(self->canvases));
    const target *canvas = &self->canvases[kind];
    const bool is_multisampled = kind == 2;
    self->frame.time += 0.25;
    cumulus_frame frame = self->frame;
    frame.framebuffer = canvas->framebuffer;
    frame.write_motion |= fuzzer_choose(self, 4) == 0;
    frame.depth_texture = is_multisampled ? canvas->depth_texture : self->depth_texture;
    target_clear(canvas, (const float[]){0, 0, 1}, 0.99985f);
    const cumulus_result result = cumulus_render(self->passes[CUMULUS_PASS_VIEW], &frame);
    const picture seen = is_multisampled ? picture_resolved(canvas) : picture_read(canvas);
    assert_finite_picture("the framebuffer", seen, 0);
    if (result == CUMULUS_OK) {
        assert_finite_outputs(self->passes[CUMULUS_PASS_VIEW]);
        self->cloudy_frames += fabs(picture_opacity(seen)) > LEAST_OPACITY;
    } else {
        ck_assert_msg(picture_opacity(seen) == 0, "a frame that failed drew something");
        fuzz_camera(self);
    }
    return result;
}

cumulus_result prepare_picture(fuzzer *self) {
    cumulus_frame frame = self->frame;
    frame.framebuffer = self->canvases[0].framebuffer;
    cumulus_result result = CUMULUS_OK;
    for (int steps = 1 + fuzzer_choose(self, 12); steps > 0 && result == CUMULUS_OK; --steps) {
        float progress = 0.0f;
        result = cumulus_pass_prepare(self->passes[CUMULUS_PASS_VIEW], &frame, &progress);
        ck_assert(progress >= 0.0f && progress <= 1.0f);
    }
    return result;
}

cumulus_result draw_map(fuzzer *self) {
    cumulus_pass *pass = self->passes[1 + fuzzer_choose(self, 2)];
    const cumulus_result result = cumulus_render(pass, &self->frame);
    if (result == CUMULUS_OK) {
        assert_finite_outputs(pass);
    }
    return result;
}

cumulus_result ask_clouds(fuzzer *self) {
    double line[6];
    fuzzer_store_point(self, (vector){0, 50, 0}, line);
    fuzzer_store_point(self, (vector){100, 5000, 0}, &line[3]);
    fuzzer_perturb(self, line, 6, -1e12, 1e12);
    fuzzer_perturb(self, line, 6, -1e12, 1e12);
    const cumulus_result result = cumulus_query_ask(self->query, line, &line[3], 1);
    if (result == CUMULUS_OK) {
        glFinish();
        const cumulus_answers answers = answers_of(self->query);
        assert_finite("extinctions", answers.extinctions, 1, 0);
        assert_finite("transmittances", answers.transmittances, 1, 0);
        assert_finite("rain_rates", answers.rain_rates, 1, 0);
        assert_finite("snow_rates", answers.snow_rates, 1, 0);
    }
    return result;
}
