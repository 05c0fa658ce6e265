/* Moves that set up frames, draw them, and judge all that reaches the host. */
#include "player.h"

#include "camera.h"
#include "fields.h"
#include "support/attachments.h"
#include "support/outputs.h"
#include "support/random.h"
#include "support/runner.h"

#include <math.h>

cumulus_result move_pass(player *self) {
    const int kind = player_choose(self, 2) ? CUMULUS_PASS_VIEW : 1 + player_choose(self, 2);
    cumulus_pass_desc desc = pass_desc_of_kind(kind);
    desc.quality = player_choose(self, CUMULUS_QUALITY_REFERENCE + 1);
    desc.keep_textures = player_choose(self, 2);
    desc.shadow_resolution = 16;
    desc.environment_resolution = 4;
    make_extreme(&self->seed, PASS_FIELDS, &desc);
    return SET_OR_CREATE(pass, self->passes[kind], &desc);
}

cumulus_result move_origin(player *self) {
    double origin[3] = {0};
    player_upset(self, origin, 3, -1e12, 1e12);
    return cumulus_context_set_origin(self->context, origin);
}

static matrix any_projection(player *self) {
    const bool is_orthographic = player_choose(self, 4) == 0;
    double lens[3] = {0.7, 0.1, 1e5}; /* the angle of view, and the near and far planes */
    player_upset(self, lens, 3, 1e-9, 1e9);
    if (is_orthographic) {
        const vector scale = {2e-3 / lens[0], 3e-3 / lens[0], -2 / lens[2]};
        return matrix_multiply(matrix_translation((vector){0, 0, -1}), matrix_scaling(scale));
    }
    matrix projection;
    camera_perspective(fmin(lens[0], PI - 1e-6), 1.5, lens[1], lens[2], projection.elements);
    return projection;
}

cumulus_result move_camera(player *self) {
    const double time = self->frame.time;
    double eye[3] = {0, 20, player_choose(self, 3) == 0 ? 1 : 600};
    player_upset(self, eye, 3, -1e9, 1e9);
    self->frame = player_frame(self, (vector){eye[0], eye[1], eye[2]});
    self->frame.time = fabs(time) < 1e12 ? time : 0;
    matrix_store(any_projection(self), self->frame.projection);
    return CUMULUS_OK;
}

cumulus_result move_frame(player *self) {
    move_camera(self);
    make_extreme(&self->seed, FRAME_FIELDS, &self->frame);
    return CUMULUS_OK;
}

/* In a colour texture, which clamps nothing. */
cumulus_result move_depth(player *self) {
    double levels[3] = {1, 0.99985, 0.5};
    player_upset(self, levels, 3, 0, 1);
    float depths[PLAYER_WIDTH * PLAYER_HEIGHT];
    for (int i = 0; i < COUNT(depths); ++i) {
        depths[i] = (float)levels[random_below(&self->seed, 3)];
    }
    glBindTexture(GL_TEXTURE_2D, self->depth_texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, PLAYER_WIDTH, PLAYER_HEIGHT, GL_RED, GL_FLOAT, depths);
    return CUMULUS_OK;
}

static void assert_sound_picture(const char *name, picture image, double least) {
    assert_sound(name, image.rgba, 4 * image.width * image.height, least);
}

static void assert_sound_texture(const char *name, GLenum kind, GLuint texture, double least) {
    if (texture != 0) {
        assert_sound_picture(name, read_texture(kind, texture, 0), least);
    }
}

static void assert_sound_outputs(const cumulus_pass *pass) {
    const cumulus_pass_outputs outputs = outputs_of(pass);
    assert_sound_texture("colour_texture", GL_TEXTURE_2D, outputs.colour_texture, 0);
    assert_sound_texture("depth_texture", GL_TEXTURE_2D_ARRAY, outputs.depth_texture, -INFINITY);
    assert_sound_texture("haze_texture", GL_TEXTURE_3D, outputs.haze_texture, 0);
    assert_sound_texture("shadow_texture", GL_TEXTURE_2D, outputs.shadow_texture, 0);
    for (GLenum face = 0; face < 6; ++face) {
        assert_sound_texture("environment_texture", GL_TEXTURE_CUBE_MAP_POSITIVE_X + face,
                             outputs.environment_texture, 0);
    }
    assert_sound("ambient", outputs.ambient, COUNT(outputs.ambient), -INFINITY);
    for (int i = 0; i < COUNT(outputs.shadow_from_world); ++i) {
        ck_assert(isfinite(outputs.shadow_from_world[i]));
    }
}

cumulus_result draw_picture(player *self) {
    const int kind = player_choose(self, 2) ? 0 : player_choose(self, COUNT(self->canvases));
    const target *canvas = &self->canvases[kind];
    const bool is_multisampled = kind == 2;
    self->frame.time += 0.25;
    cumulus_frame frame = self->frame;
    frame.framebuffer = canvas->framebuffer;
    frame.depth_texture = is_multisampled ? canvas->depth_texture : self->depth_texture;
    target_clear(canvas, (const float[]){0, 0, 1}, 0.99985f);
    const cumulus_result result = cumulus_render(self->passes[CUMULUS_PASS_VIEW], &frame);
    const picture seen = is_multisampled ? picture_resolved(canvas) : picture_read(canvas);
    assert_sound_picture("the framebuffer", seen, 0);
    if (result == CUMULUS_OK) {
        assert_sound_outputs(self->passes[CUMULUS_PASS_VIEW]);
        self->cloudy_frames += fabs(picture_opacity(seen)) > LEAST_OPACITY;
    } else {
        ck_assert_msg(picture_opacity(seen) == 0, "a frame that failed drew something");
        move_camera(self);
    }
    return result;
}

cumulus_result draw_map(player *self) {
    cumulus_pass *pass = self->passes[1 + player_choose(self, 2)];
    const cumulus_result result = cumulus_render(pass, &self->frame);
    if (result == CUMULUS_OK) {
        assert_sound_outputs(pass);
    }
    return result;
}

cumulus_result ask_clouds(player *self) {
    double line[6];
    player_store_point(self, (vector){0, 50, 0}, line);
    player_store_point(self, (vector){100, 5000, 0}, &line[3]);
    player_upset(self, line, 6, -1e12, 1e12);
    player_upset(self, line, 6, -1e12, 1e12);
    const cumulus_result result = cumulus_query_ask(self->query, line, &line[3], 1);
    if (result == CUMULUS_OK) {
        glFinish();
        const cumulus_answers answers = answers_of(self->query);
        assert_sound("extinctions", answers.extinctions, 1, 0);
        assert_sound("transmittances", answers.transmittances, 1, 0);
    }
    return result;
}
