#include "view.h"

#include "camera.h"
#include "cleanup.h"
#include "host.h"
#include "shader_cache.h"

#include <math.h>

static const double NEAR_PLANE = 0.1;
static const double ORTHOGRAPHIC_FAR_PLANE = 10000.0;

static cumulus_pass *add_pass(cumulus_quality quality) {
    cumulus_pass_desc desc;
    cumulus_pass_desc_init(&desc, sizeof desc);
    desc.quality = quality;
    return world_add_pass(&desc);
}

/* llvmpipe compiles the march again for each way in which the sides of the host's textures are or
 * are not powers of two. So these textures have a spare row or column where they would be. */
static const target *add_padded_target(int width, int height) {
    int size[2] = {width, height};
    for (int axis = 0; axis < 2; ++axis) {
        while ((size[axis] & (size[axis] - 1)) == 0) {
            ++size[axis];
        }
    }
    target *canvas = host_add_target(size[0], size[1], GL_RGBA32F);
    canvas->width = width;
    canvas->height = height;
    return canvas;
}

view *view_create(int width, int height, cumulus_quality quality) {
    view *camera = scratch(1, sizeof *camera);
    camera->pass = add_pass(quality);
    camera->background[TRANSMITTANCE] = 1.0f;
    cumulus_frame_init(&camera->frame, sizeof camera->frame);
    view_use_target(camera, add_padded_target(width, height));
    view_look(camera, (vector){0, 0, 600}, (vector){0, 0, 0});
    view_set_lens(camera, 40 * DEGREE);
    return camera;
}

void view_use_target(view *camera, const target *canvas) {
    camera->canvas = canvas;
    camera->frame.framebuffer = canvas->framebuffer;
    camera->frame.viewport[0] = 0;
    camera->frame.viewport[1] = 0;
    camera->frame.viewport[2] = canvas->width;
    camera->frame.viewport[3] = canvas->height;
}

void view_look(view *camera, vector position, vector looked_at) {
    camera_look_at((double[]){position.x, position.y, position.z},
                   (double[]){looked_at.x, looked_at.y, looked_at.z}, camera->frame.view);
}

static double aspect(const view *camera) {
    return (double)camera->frame.viewport[2] / camera->frame.viewport[3];
}

void view_set_lens(view *camera, double fov_y) {
    camera_perspective(fov_y, aspect(camera), NEAR_PLANE, INFINITY, camera->frame.projection);
}

void view_set_orthographic(view *camera, double height) {
    const vector scale = {2 / (height * aspect(camera)), 2 / height, -2 / ORTHOGRAPHIC_FAR_PLANE};
    matrix_store(matrix_multiply(matrix_translation((vector){0, 0, -1}), matrix_scaling(scale)),
                 camera->frame.projection);
}

/* The inverse of a rotation is its transpose. */
static vector rotate_to_world(const double *view_from_world, vector in_view) {
    const double *m = view_from_world;
    return (vector){vector_dot((vector){m[0], m[1], m[2]}, in_view),
                    vector_dot((vector){m[4], m[5], m[6]}, in_view),
                    vector_dot((vector){m[8], m[9], m[10]}, in_view)};
}

ray view_ray(const view *camera, int x, int y) {
    const cumulus_frame *frame = &camera->frame;
    const double across = ((2 * x + 1.0) / frame->viewport[2] - 1) / frame->projection[0];
    const double up = ((2 * y + 1.0) / frame->viewport[3] - 1) / frame->projection[5];
    const bool parallel = frame->projection[11] == 0.0;
    const vector origin = parallel ? (vector){across, up, 0} : (vector){0, 0, 0};
    const vector direction = parallel ? (vector){0, 0, -1} : (vector){across, up, -1};
    const vector shift = {frame->view[12], frame->view[13], frame->view[14]};
    return (ray){rotate_to_world(frame->view, vector_subtract(origin, shift)),
                 rotate_to_world(frame->view, vector_normalize(direction))};
}

cumulus_pass_desc view_pass_desc(const view *camera) {
    cumulus_pass_desc desc;
    cumulus_pass_desc_init(&desc, sizeof desc);
    assert_ok(cumulus_pass_get(camera->pass, &desc));
    return desc;
}

cumulus_pass_stats view_stats(const view *camera) {
    cumulus_pass_stats stats;
    cumulus_pass_stats_init(&stats, sizeof stats);
    assert_ok(cumulus_pass_get_stats(camera->pass, &stats));
    return stats;
}

void view_set_measure(view *camera, cumulus_measure measure) {
    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.measure = measure;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
}

void view_set_debug(view *camera, cumulus_debug_view debug_view) {
    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.debug_view = debug_view;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
}

void view_set_depth(view *camera, const float *depths) {
    const target *canvas = camera->canvas;
    glBindTexture(GL_TEXTURE_2D, canvas->depth_texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, canvas->width, canvas->height, GL_DEPTH_COMPONENT,
                    GL_FLOAT, depths);
    glBindTexture(GL_TEXTURE_2D, 0);
    camera->frame.depth_texture = canvas->depth_texture;
}

float view_depth_at(const view *camera, double distance) {
    const vector point = {0, 0, -distance};
    return (float)(0.5 * matrix_apply(matrix_load(camera->frame.projection), point).z + 0.5);
}

void view_set_wall(view *camera, double distance) {
    target_clear(camera->canvas, camera->background, view_depth_at(camera, distance));
    camera->frame.depth_texture = camera->canvas->depth_texture;
}

void view_clear(const view *camera) {
    const float *colour = camera->background;
    glBindFramebuffer(GL_FRAMEBUFFER, camera->canvas->framebuffer);
    glClearColor(colour[RED], colour[GREEN], colour[BLUE], 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void draw(view *camera, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        view_clear(camera);
        assert_ok(cumulus_render(camera->pass, &camera->frame));
        camera->frame.camera_cut = 0;
        shader_cache_sync();
    }
}

picture view_render(view *camera, int frames) {
    draw(camera, frames);
    return picture_read(camera->canvas);
}

picture view_settle(view *camera) {
    const bool has_history = view_pass_desc(camera).quality != CUMULUS_QUALITY_REFERENCE;
    camera->frame.camera_cut = 1;
    return view_render(camera, has_history ? SETTLING_FRAMES : 1);
}

picture view_reference(const view *camera) {
    view twin = *camera;
    twin.pass = add_pass(CUMULUS_QUALITY_REFERENCE);
    const picture image = view_render(&twin, 1);
    cleanup_now(twin.pass);
    return image;
}
