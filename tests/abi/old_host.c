#include "old_host.h"

#include "camera.h"
#include "headless.h"
#include "target.h"

#include <math.h>
#include <stdio.h>

static headless gl;
static target canvas;
cumulus_context *context;

static cumulus_context *create_context(cumulus_context_desc desc) {
    desc.get_proc_address = headless_get_proc_address;
    cumulus_context *created = NULL;
    ck_assert_int_eq(cumulus_context_create(&desc, &created), CUMULUS_OK);
    return created;
}

void open_host(void) {
    ck_assert_msg(headless_create(&gl, NULL), "%s", gl.error);
    ck_assert(target_create(&canvas, SIDE, SIDE, GL_RGBA32F));
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    context = create_context(desc);
}

void close_host(void) {
    cleanup_all();
    cumulus_context_destroy(context);
    target_destroy(&canvas);
    headless_destroy(&gl);
}

static void destroy_context(void *added) {
    cumulus_context_destroy(added);
}

static void destroy_scene(void *scene) {
    cumulus_scene_destroy(scene);
}

static void destroy_volume(void *volume) {
    cumulus_volume_destroy(volume);
}

static void destroy_pass(void *pass) {
    cumulus_pass_destroy(pass);
}

cumulus_context *add_context(cumulus_context_desc desc) {
    cumulus_context *added = create_context(desc);
    cleanup_add(destroy_context, added);
    return added;
}

cumulus_scene *load_in(cumulus_context *owner, const char *path) {
    cumulus_io_error error;
    cumulus_scene *scene = NULL;
    ck_assert_msg(cumulus_scene_load(owner, path, &scene, &error) == CUMULUS_OK, "%s",
                  error.message);
    cleanup_add(destroy_scene, scene);
    return scene;
}

cumulus_scene *load(const char *path) {
    return load_in(context, path);
}

cumulus_volume *add_black_volume(void) {
    cumulus_volume_desc desc;
    cumulus_volume_desc_init(&desc, sizeof desc);
    desc.extinction = 0.01F;
    desc.detail = 0.0F;
    desc.albedo = 0.0F;
    cumulus_volume *volume = NULL;
    assert_ok(cumulus_volume_create(context, &desc, &volume));
    cleanup_add(destroy_volume, volume);
    return volume;
}

const void *read_file(const char *path, size_t *size) {
    enum { MOST_BYTES = 2 << 20 };
    void *bytes = scratch(MOST_BYTES, 1);
    FILE *stream = fopen(path, "rb");
    ck_assert_ptr_nonnull(stream);
    *size = fread(bytes, 1, MOST_BYTES, stream);
    fclose(stream);
    return bytes;
}

cumulus_pass *add_view(void) {
    cumulus_pass_desc desc;
    cumulus_pass_desc_init(&desc, sizeof desc);
    desc.quality = CUMULUS_QUALITY_REFERENCE;
    cumulus_pass *pass = NULL;
    assert_ok(cumulus_pass_create(context, &desc, &pass));
    cleanup_add(destroy_pass, pass);
    return pass;
}

cumulus_frame frame_from(const double eye[3], const double looked_at[3], double fov_y) {
    cumulus_frame frame;
    cumulus_frame_init(&frame, sizeof frame);
    frame.framebuffer = canvas.framebuffer;
    frame.viewport[2] = frame.viewport[3] = SIDE;
    camera_look_at(eye, looked_at, frame.view);
    camera_perspective(fov_y, 1.0, 1.0, INFINITY, frame.projection);
    return frame;
}

const float *draw_frame(cumulus_pass *pass, const cumulus_frame *frame) {
    target_clear(&canvas, (const float[3]){1.0F, 1.0F, 1.0F}, 1.0F);
    assert_ok(cumulus_render(pass, frame));
    float *pixels = scratch((size_t)SIDE * SIDE, 4 * sizeof(float));
    target_read(&canvas, pixels);
    return pixels;
}

const float *draw(const double eye[3], const double looked_at[3], double fov_y) {
    const cumulus_frame frame = frame_from(eye, looked_at, fov_y);
    cumulus_pass *pass = add_view();
    const float *pixels = draw_frame(pass, &frame);
    cleanup_now(pass);
    return pixels;
}

Suite *test_suite(void) {
    Suite *suite = suite_create("an old host");
    TCase *group = runner_add_group(suite, "host");
    tcase_add_unchecked_fixture(group, open_host, close_host);
    add_tests_of_1_0(group);
#if RELEASE >= 10100
    add_tests_of_1_1(group);
#endif
    return suite;
}
